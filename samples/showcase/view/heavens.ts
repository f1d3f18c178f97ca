import { Color, DirectionalLight, lerp, Material, Mesh, Quat, smoothstep, Transform3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';
import { Day, sunHeightAt } from '../rules/day.ts';
import { MATT } from './finishes.ts';
import { Turning } from './orrery.ts';
import { Sculpture, turned } from './sculpture.ts';

const blend = (night: string, dusk: string, noon: string, height: number) =>
  Color.lerp(
    Color.lerp(Color.parse(night), Color.parse(dusk), smoothstep(-0.18, 0.06, height)),
    Color.parse(noon),
    smoothstep(0.15, 0.45, height),
  );

/** Clouds, and a soft light from opposite the sunset that turns into moonlight. */
export function spawnHeavens(frame: Frame3) {
  const clouds = frame.spawn(
    Transform3({ y: 150, scale: { x: 8000, y: 1, z: 8000 } }),
    Mesh({ shape: 'plane', castShadows: false }),
    Material({ shader: content.clouds, unlit: true, alphaMode: 'blend', doubleSided: true }),
  );
  const fill = frame.spawn(
    Transform3({ rotation: Quat.fromEuler(-0.7, -0.7, 0) }),
    DirectionalLight({ castShadows: false }),
  );
  frame.subscribe(
    (game) => sunHeightAt(game.get(Day).hour),
    (height) => {
      frame.write(clouds, Material).color = blend('#2a3558', '#ffd6a6', '#fff', height);
      const light = frame.write(fill, DirectionalLight);
      light.color = blend('#a0b4ff', '#ffc898', '#fff', height);
      light.intensity = lerp(0.6, 1, smoothstep(-0.15, 0.1, height)) * (1 - smoothstep(0.2, 0.5, height));
    },
  );
}

/** Each glides round the island on an unseen arm, as a planet of the orrery does. */
export function spawnGulls(frame: Frame3) {
  const feather = turned(4, [0, 0], [0.1, 0.35], [0, 1]);
  for (let i = 0; i < 5; i++) {
    const at = { x: 0, y: 8.6 + Math.sin(i * 2.1), z: 9 + i * 1.3 };
    const gull = new Sculpture().faceted(feather, '#fff', {
      ...at,
      x: 0.2,
      rotation: Quat.fromEuler(0, 0, 1.6),
      size: [0.8, 0.5, 0.8],
    });
    for (const side of [-1, 1])
      gull.faceted(feather, '#fff', {
        ...at,
        rotation: Quat.fromEuler(side * 1.05, 0, 0),
        size: [1.3, 0.6, 0.35],
      });
    const circling = Turning({ speed: 1 / (36 + i * 3), time: 0.6 + i * 0.028 });
    frame.spawn(Transform3, circling, Mesh({ castShadows: false }), gull.geometry(), MATT);
  }
}
