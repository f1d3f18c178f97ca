import { Color, DirectionalLight, lerp, Material, Mesh, Quat, smoothstep, Transform3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';
import { Day, sunHeightAt } from '../rules/day.ts';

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
      frame.write(clouds, Material).color = blend('#2a3558', '#ffcb94', '#fff', height);
      const light = frame.write(fill, DirectionalLight);
      light.color = blend('#7f9fff', '#ffc898', '#fff', height);
      light.intensity = lerp(0.35, 0.95, smoothstep(-0.15, 0.1, height)) * (1 - smoothstep(0.2, 0.5, height));
    },
  );
}
