import type { ModelClip } from '../../../../../core/formats/index.ts';
import { Quat, Vec3 } from '../../../../../core/math/index.ts';
import { sampleTrack } from '../../../../../sim/animation/index.ts';
import { IN_PLACE, joinPlacings, stretchOf, type Placing } from '../../../../../sim/physics/index.ts';
import type { SceneNode } from '../nodes.ts';

/** Where each of some bones is, in the model's space. */
export type Stance = readonly Placing[];

const STANCES_PER_CLIP = 12;

/** The bones at rest, and then at moments spread over each clip. */
export function stancesOf(bones: readonly SceneNode[], clips: readonly ModelClip[]): Stance[] {
  const played = clips.flatMap((clip) =>
    Array.from({ length: STANCES_PER_CLIP }, (_, nth) =>
      stanceOf(bones, clip, (clip.duration * nth) / STANCES_PER_CLIP),
    ),
  );
  return [stanceOf(bones, undefined, 0), ...played];
}

/** Only rotations are played, since they are all that a joint limits. */
function stanceOf(bones: readonly SceneNode[], clip: ModelClip | undefined, time: number): Stance {
  const tracks = new Map(
    clip?.tracks.filter(({ property }) => property === 'rotation').map((track) => [track.node, track]),
  );
  const known = new Map<SceneNode | undefined, Placing>([[undefined, IN_PLACE]]);
  const placingOf = (node: SceneNode | undefined): Placing => {
    if (known.has(node)) return known.get(node)!;
    const { position, rotation, scale } = node!.pose;
    const track = tracks.get(node!.field.index);
    const turn = [rotation.x, rotation.y, rotation.z, rotation.w];
    if (track) sampleTrack(track, time, turn);
    const local = {
      position: Vec3.copy(position),
      rotation: Quat.create(...turn),
      stretch: stretchOf(scale.x, scale.y, scale.z),
    };
    return known.set(node, joinPlacings(placingOf(node!.parent), local)).get(node)!;
  };
  return bones.map(placingOf);
}
