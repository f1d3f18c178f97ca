import { Quat, Vec3 } from '../../../src/index.ts';

export const aimed = (from, to) => ({ ...from, rotation: Quat.lookAlong(Vec3.subtract(to, from)) });
export const thing = (shape, Transform3, Material) => ({ Transform3, Mesh: { shape }, Material });
const camera = (from, to) => ({ Transform3: aimed(from, to), Camera3: { fieldOfView: 0.7 } });
const ball = (x, z, material) => thing('sphere', { x, y: 0.5, z }, material);

/** Before a fence: solid, frosted and coloured glass, a tinted pane, a bubble, and a film and a grain on metal. */
export function glassware(x = 0) {
  const solid = { transmission: 1, roughness: 0, thickness: 0.7 };
  const fence = Array.from({ length: 15 }, (_, nth) =>
    thing(
      'box',
      { x: (nth - 7) * 0.45, y: 0.8, z: -1.2, scale: { x: 0.2, y: 1.6, z: 0.1 } },
      { color: nth % 2 ? '#d42' : '#235' },
    ),
  );
  const raised = (across, material) => thing('sphere', { x: across, y: 1.6, z: -0.4 }, material);
  return [
    camera({ x, y: 1.9, z: 5 }, { x: 0, y: 0.9, z: 0 }),
    { DirectionalLight: {} },
    thing('plane', { scale: { x: 14, z: 10 } }, { color: '#aaa' }),
    ...fence,
    ball(-1.8, 0, { ...solid, dispersion: 6 }),
    ball(-0.6, 0, { ...solid, roughness: 0.4 }),
    ball(0.6, 0, { ...solid, attenuationColor: '#fa3', attenuationDistance: 0.5 }),
    thing('quad', { x: 1.8, y: 0.5 }, { transmission: 1, roughness: 0, color: '#8f9' }),
    raised(-1.2, {
      transmission: 1,
      roughness: 0,
      ior: 1,
      iridescence: 1,
      iridescenceIor: 1.8,
      iridescenceThickness: 350,
    }),
    raised(0, { metallic: 1, roughness: 0.15, color: '#aaa', iridescence: 1 }),
    raised(1.2, { metallic: 1, roughness: 0.25, color: '#eb9', anisotropy: 0.8 }),
  ];
}

/** Three coloured panels in the dark, over a glossy floor and balls of several finishes. */
export function studio(x = 0) {
  const panel = (across, color) => [
    {
      Transform3: aimed({ x: across, y: 1.1, z: -1.5 }, { x: across, y: 1.1, z: 0 }),
      AreaLight: { color, intensity: 4, width: 0.8, height: 1.8 },
    },
    thing(
      'quad',
      { x: across, y: 1.1, z: -1.51, scale: { x: 0.8, y: 1.8 } },
      { color: '#000', emissive: color, emissiveStrength: 4 },
    ),
  ];
  return [
    camera({ x, y: 2.4, z: 6 }, { x: 0, y: 0.4, z: 0 }),
    { Environment: { intensity: 0 } },
    ...panel(-1.6, '#f53'),
    ...panel(0, '#5f7'),
    ...panel(1.6, '#58f'),
    {
      Transform3: aimed({ x: 0, y: 3, z: 3 }, { x: 0, y: 0, z: 0 }),
      AreaLight: { intensity: 6, width: 3, height: 0.5, castShadows: true },
    },
    thing('plane', { scale: { x: 14, z: 12 } }, { color: '#777', roughness: 0.25 }),
    ball(-2, 1, { roughness: 1 }),
    ball(-0.7, 1, { metallic: 1, roughness: 0.1 }),
    ball(0.7, 1, { metallic: 1, roughness: 0.25, color: '#eb9', anisotropy: 0.8 }),
    ball(2, 1, { transmission: 1, roughness: 0.5, thickness: 0.5 }),
  ];
}
