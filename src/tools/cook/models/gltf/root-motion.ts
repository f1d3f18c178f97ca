import type { ModelClip, ModelTrack } from '../../../../core/formats/index.ts';
import { atan2, lerp, Mat4, Quat, Vec3, wrapAngle } from '../../../../core/math/index.ts';
import { sampleTrack } from '../../../../sim/animation/index.ts';
import type { SceneNode } from './nodes.ts';

export type MotionAxis = 'x' | 'y' | 'z' | 'yaw';

export interface Extracted {
  /** It plays in place. */
  readonly clip: ModelClip;
  /** As a `ModelDataClip` has it. */
  readonly motion: { readonly times: readonly number[]; readonly values: readonly number[] };
}

const UP: Readonly<Vec3> = { x: 0, y: 1, z: 0 };
const PIECES_OF_A_CURVE = 8;
/** In metres or radians. Less than this is noise from the exporter. */
const STILL = 1e-5;

/**
 * Splits a node's motion into a move of the whole model along `axes`, and what is left for the node. Gives
 * nothing for a clip that doesn't move that way.
 */
export function extractMotion(
  clip: ModelClip,
  node: SceneNode,
  axes: readonly MotionAxis[],
): Extracted | undefined {
  const trackOf = (property: ModelTrack['property']): ModelTrack | undefined =>
    clip.tracks.findLast((track) => track.node === node.field.index && track.property === property);
  const moving = trackOf('translation');
  const turning = axes.includes('yaw') ? trackOf('rotation') : undefined;
  const sources = [moving, turning].filter((track) => track !== undefined);
  const toModel = node.parent?.world ?? Mat4.create();
  const toParent = Mat4.invert(toModel);
  if (sources.length === 0 || !toParent) return undefined;
  const up = Vec3.normalize(Mat4.transformVector(toParent, UP));
  const handedness = Math.sign(Mat4.determinant(toModel));
  const positionAt = (time: number): Vec3 =>
    Mat4.transformPoint(toModel, moving ? Vec3.create(...valueAt(moving, time)) : node.pose.position);
  const rotationAt = (time: number): Quat =>
    turning ? Quat.create(...valueAt(turning, time)) : Quat.create();
  const start = positionAt(-Infinity);
  const fromStart = Quat.invert(rotationAt(-Infinity));

  const moments = momentsOf(sources);
  const times = moments.map(({ time }) => time);
  const [values, positions, rotations]: [number[], number[], number[]] = [[], [], []];
  let twist = 0;
  for (const { sampledAt } of moments) {
    const [position, rotation] = [positionAt(sampledAt), rotationAt(sampledAt)];
    const turned = Quat.multiply(rotation, fromStart);
    twist += wrapAngle(2 * atan2(Vec3.dot(turned, up), turned.w) - twist);
    const yaw = Quat.fromAxisAngle(UP, twist * handedness);
    // The model turns about the spot where the node began, and not about its own origin.
    const move = Vec3.subtract(start, Vec3.rotate(start, yaw));
    for (const axis of axes) if (axis !== 'yaw') move[axis] += position[axis] - start[axis];
    values.push(move.x, move.y, move.z, twist * handedness);
    const left = Mat4.transformPoint(toParent, Vec3.rotate(Vec3.subtract(position, move), Quat.invert(yaw)));
    positions.push(left.x, left.y, left.z);
    const { x, y, z, w } = Quat.multiply(Quat.fromAxisAngle(up, -twist), rotation);
    rotations.push(x, y, z, w);
  }
  if (values.every((value) => Math.abs(value) < STILL)) return undefined;

  const inPlace = (track: ModelTrack): ModelTrack => ({
    ...track,
    interpolation: 'linear',
    times: Float32Array.from(times),
    values: Float32Array.from(track === moving ? positions : rotations),
  });
  const tracks = clip.tracks.map((track) => (sources.includes(track) ? inPlace(track) : track));
  return { clip: { ...clip, tracks }, motion: { times, values } };
}

function valueAt(track: ModelTrack, time: number): number[] {
  const value: number[] = [];
  sampleTrack(track, time, value);
  return value;
}

/** Keys between which straight lines follow the tracks. A jump has two, of which the first is sampled just before it. */
function momentsOf(tracks: readonly ModelTrack[]): { time: number; sampledAt: number }[] {
  const keys = [...new Set(tracks.flatMap(({ times }) => [...times]))].sort((a, b) => a - b);
  const jumps = new Set(
    tracks.flatMap(({ times, interpolation }) =>
      [...times].filter((time, key) => interpolation === 'step' || time === times[key - 1]),
    ),
  );
  const pieces = tracks.some(({ interpolation }) => interpolation === 'cubic') ? PIECES_OF_A_CURVE : 1;
  return keys.flatMap((time, key) => {
    const previous = keys[key - 1];
    if (previous === undefined) return [{ time, sampledAt: time }];
    const between = Array.from({ length: pieces - 1 }, (_, i) => lerp(previous, time, (i + 1) / pieces));
    return [
      ...between.map((inner) => ({ time: inner, sampledAt: inner })),
      ...(jumps.has(time) ? [{ time, sampledAt: lerp(previous, time, 1 - 1e-9) }] : []),
      { time, sampledAt: time },
    ];
  });
}
