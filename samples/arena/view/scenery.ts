// Nothing collides with any of this, so it lives in the view's world, and a server never sees it.
import {
  DirectionalLight,
  Fog,
  Material,
  Mesh,
  PointLight,
  Quat,
  Random,
  Sky,
  TAU,
  Transform3,
  Vec3,
  type Addition,
  type ColorInit,
} from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';

type Triple = readonly [x: number, y: number, z: number];

const glow = (emissive: ColorInit, emissiveStrength: number) =>
  Material({ color: '#000', emissive, emissiveStrength });

export function spawnScenery(frame: Frame3): void {
  const put = (
    shape: 'box' | 'sphere' | 'torus' | 'plane' | 'cone',
    [x, y, z]: Triple,
    size: Triple,
    material: Addition,
  ) =>
    frame.spawn(
      Transform3({ x, y, z, scale: Vec3.create(...size) }),
      Mesh({ shape, castShadows: false }),
      material,
    );

  frame.spawn(
    Sky({
      zenith: '#6470d8',
      horizon: '#ff9f8a',
      sunset: '#ff7a3c',
      ground: '#8a6a9c',
      dimsSun: false,
      sunSize: 0.06,
    }),
    Fog({ start: 50, end: 900 }),
  );
  frame.spawn(
    Transform3({ rotation: Quat.fromEuler(-0.42, 2.2, 0) }),
    DirectionalLight({ color: '#ffb98a', intensity: 4 }),
  );
  put('plane', [0, -45, 0], [4000, 1, 4000], Material({ shader: content.clouds, unlit: true }));
  put('box', [0, -26, 0], [30, 48, 30], Material({ shader: content.panels, color: '#4a4f68' }));

  const random = new Random('skyline');
  for (let nth = 0; nth < 26; nth++) {
    const [angle, distance] = [(nth / 26) * TAU + random.range(0, 0.2), random.range(130, 330)];
    const [x, z, width, top] = [
      Math.sin(angle) * distance,
      Math.cos(angle) * distance,
      random.range(9, 20),
      random.range(-5, 70),
    ];
    const stone = Material({ color: '#4b4472', roughness: 0.6 });
    put('box', [x, top - 60, z], [width, 120, width], stone);
    put('box', [x, top + 5, z], [width * 0.55, 10, width * 0.55], stone);
    put('cone', [x, top + 19, z], [1.2, 18, 1.2], stone);
    for (const drop of [2, 5, 18])
      put(
        'box',
        [x, top - drop, z],
        [width + 0.2, 0.5, width + 0.2],
        glow(nth % 3 ? '#ffb066' : '#35d6ff', 2.5),
      );
  }

  // The reactor's heart, in rings that tumble.
  const heart: Triple = [0, 6.6, 0];
  frame.add(
    put('sphere', heart, [1.3, 1.3, 1.3], glow('#5fe2ff', 6)),
    PointLight({ color: '#35d6ff', intensity: 18, range: 14 }),
  );
  const rings = [2.5, 3.4].map((size) =>
    put('torus', heart, [size, 0.5, size], Material({ color: '#ffd9a8', metallic: 1, roughness: 0.3 })),
  );
  frame.eachFrame(() =>
    rings.forEach((ring, nth) =>
      Quat.fromEuler(
        0.6 + frame.time * 0.7 + nth,
        frame.time * (nth - 0.5),
        0,
        frame.write(ring, Transform3).rotation,
      ),
    ),
  );
}
