import { childOf, ease, Geometry, keyframes, Material, Mesh, Quat, track, Transform3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';
import { heightAt, JETTY } from '../rules/island.ts';
import { MATT, TIMBER } from './finishes.ts';
import { BOX, Sculpture, turned } from './sculpture.ts';

const Rocking = keyframes('Rocking', {
  loop: true,
  pingPong: true,
  tracks: [
    track(Transform3, [
      [0, { y: -0.03, rotation: Quat.fromEuler(0.05, 0, -0.02) }],
      [1.9, { y: 0.04, rotation: Quat.fromEuler(-0.06, 0, 0.03) }, ease.inOutSine],
    ]),
  ],
});

export function spawnSea(frame: Frame3) {
  // Rings that lie close along the shore, and then widen to the horizon.
  const radii = [4000, 800, 200, 60, 32, ...Array.from({ length: 19 }, (_, i) => 24 - i)];
  const { positions, indices } = turned(72, ...radii.map((radius) => [radius, 0] as const));
  const uvs: number[] = [];
  for (let i = 0; i < positions.length; i += 3)
    uvs.push(-heightAt({ x: positions[i]!, z: positions[i + 2]! }), 0);
  frame.spawn(
    Transform3,
    Mesh({ castShadows: false }),
    Geometry({ positions, indices, uvs }),
    Material({ shader: content.water, ior: 1.33, specular: 0.6, specularColor: '#ffd9a0' }),
  );
}

export function spawnBoat(frame: Frame3) {
  const hull = { size: [1.6, 1, 0.62] } as const;
  const boat = new Sculpture()
    .faceted(turned(10, [0.6, -0.15], [0.92, 0.15], [1, 0.36]), '#f6ead6', hull)
    .faceted(turned(10, [1, 0.36], [1.03, 0.45], [0.92, 0.45]), '#27406b', hull)
    .faceted(turned(10, [0.92, 0.45], [0.75, 0.12], [0, 0.12]), '#a87a52', hull)
    .rod({ x: -0.5, y: 0, z: 0 }, { x: -0.5, y: 2.9, z: 0 }, 0.04, TIMBER)
    .rod({ x: -0.5, y: 0.85, z: 0 }, { x: 1.4, y: 0.9, z: 0 }, 0.03, TIMBER)
    .faceted(
      {
        positions: [-0.45, 0.9, 0, 1.35, 0.95, 0, -0.45, 2.8, 0, 0.2, 1.6, 0.25],
        indices: [0, 1, 3, 1, 2, 3, 2, 0, 3, 0, 2, 1],
      },
      '#e8683c',
    )
    .faceted(BOX, TIMBER, { x: 0.4, y: 0.33, size: [0.3, 0.05, 1] });
  const mooring = frame.spawn(
    Transform3({ x: JETTY.x + 1.9, z: JETTY.z + 3.2, rotation: Quat.fromEuler(0, -0.25, 0) }),
  );
  frame.spawn(childOf(mooring), Transform3, Rocking, Mesh, boat.geometry(), MATT);
}
