import {
  assetHandle,
  Color,
  DirectionalLight,
  Environment,
  Fog,
  Material,
  Mesh,
  Quat,
  Sky,
  Transform3,
} from '../../../src/index.ts';
import { open } from '../meshes/page.ts';

export { start } from '../meshes/page.ts';
export { furnace } from './furnace.ts';

const [WIDTH, HEIGHT] = [96, 64];
const map = assetHandle('environment', 'panorama');
let rig;

/** One rig serves every picture, so that its pipelines are compiled once. */
export function begin(panorama) {
  rig = open({ size: [WIDTH, HEIGHT], settings: { msaa: false, toneMap: 'none' } });
  rig.setAsset(
    map,
    Uint8Array.from(atob(panorama), (letter) => letter.charCodeAt(0)),
  );
  // Fog that hides nothing, so that it is in the first pipelines.
  return shoot([[Fog({ density: 0 })], sunAt(50)]);
}

async function shoot(entities, pose, lens) {
  const spawned = entities.map((components) => rig.world.spawn(...components));
  const picture = await rig.capture(rig.viewpoint(pose, lens));
  for (const entity of spawned) rig.world.despawn(entity);
  return picture;
}

/** One above another. */
function stacked(pictures) {
  const data = new Uint8Array(pictures.flatMap((picture) => [...picture.data]));
  return { width: WIDTH, height: HEIGHT * pictures.length, data };
}

const sunAt = (degrees, yaw = 2.7) => [
  DirectionalLight({ castShadows: false }),
  Transform3({ rotation: Quat.fromEuler((-degrees * Math.PI) / 180, yaw, 0) }),
];
const BALLS = [{}, { metallic: 1, roughness: 0 }, { color: '#fc6', metallic: 1, roughness: 0.45 }].map(
  (material, at) => [
    Transform3({ x: 1.15 * (at - 1), y: -0.5, z: 2.2 }),
    Mesh({ shape: 'sphere' }),
    Material(material),
  ],
);
const PILLARS = [3, 8, 20, 50].flatMap((distance) =>
  [-1, 1].map((side) => [
    Transform3({ x: side * 2, z: 5 - distance, scale: { x: 0.6, y: 5, z: 0.6 } }),
    Mesh({ shape: 'box' }),
    Material({ color: '#c44' }),
  ]),
);

export async function gallery() {
  const pictures = [];
  for (const entities of [
    [sunAt(20), ...BALLS],
    [[Sky({ sunSize: 0.08 })], sunAt(4), ...BALLS],
    [[Sky({ stars: 6 })], sunAt(-30), ...BALLS],
    [[Environment({ map })], ...BALLS],
    [[Environment({ map, rotation: Math.PI / 2, blur: 0.4, intensity: 0.5 })], ...BALLS],
    [[Sky(), Fog({ density: 0.08 })], sunAt(4), ...PILLARS],
    [[Sky(), Fog({ color: '#cfc', density: 0.2, height: -1, falloff: 0.6 })], sunAt(50, 1), ...PILLARS],
  ])
    pictures.push(await shoot(entities));
  return stacked(pictures);
}

/** The linear colour in the middle of a glowing quad, which reflects nothing, through a fog. */
export async function throughFog(fog, { distance, y = 0, material, lens }) {
  const quad = [
    Transform3({ y, z: -distance, scale: { x: distance, y: distance, z: 1 } }),
    Mesh({ shape: 'quad' }),
    Material({ color: '#000', emissive: '#f00', ...material }),
  ];
  const pose = { lookAt: { y, z: -distance } };
  const { data } = await shoot([[Environment({ intensity: 0 }), Fog(fog)], quad], pose, lens);
  const at = 4 * (WIDTH * (HEIGHT / 2) + WIDTH / 2);
  return [...data.subarray(at, at + 3)].map((byte) => Color.channelToLinear(byte / 255));
}

/** A wall beyond the fog's end, and the same view without it. */
export async function lostInFog(lens) {
  const scene = [[Sky({ sunSize: 0 }), Fog({ end: 20 })], sunAt(3)];
  const wall = [
    Transform3({ z: -30, scale: { x: 30, y: 30, z: 1 } }),
    Mesh({ shape: 'box' }),
    Material({ color: '#0f0' }),
  ];
  const pose = { position: { y: 3 }, lookAt: { x: 3, z: -30 } };
  return [await shoot([...scene, wall], pose, lens), await shoot(scene, pose, lens)];
}

/** White balls under a flat white light, which is also behind them. */
export function vanishing() {
  const balls = [{}, { metallic: 1 }, { metallic: 0.5, roughness: 0.1 }].map((material, at) => [
    ...BALLS[at].slice(0, 2),
    Material({ color: '#fff', roughness: 1, ...material }),
  ]);
  return shoot([[Environment({ intensity: 0.5 })], ...balls]);
}

/** The light in the sun's highlight on a small mirror ball, as it moves across a pixel. */
export async function glints() {
  const totals = [];
  for (let step = 0; step < 6; step++) {
    const ball = [
      Transform3({ x: step * 0.015, y: step * 0.01, scale: { x: 2, y: 2, z: 2 } }),
      ...BALLS[1].slice(1),
    ];
    const sun = [DirectionalLight({ intensity: 0.01, castShadows: false }), sunAt(20, 0.3)[1]];
    const { data } = await shoot([[Environment({ intensity: 0 })], sun, ball]);
    totals.push(data.reduce((sum, byte, at) => sum + (at % 4 ? 0 : Color.channelToLinear(byte / 255)), 0));
  }
  return totals;
}
