import {
  command,
  component,
  entity,
  number,
  lerp,
  Material,
  Mesh,
  PointLight,
  Transform3,
  Vec3,
  type ColorInit,
  type Tick,
} from 'tickwright';
import { heightAt, JETTY, pathAt, TOWER } from './island.ts';
import { Outdoors } from './study.ts';

const PAPERS = ['#ffbe3c', '#ff9a14', '#ffd873'] as const;
const GLOW = 2.2;

export const Lantern = component('Lantern', { intensity: number(0, { unit: 'cd' }) });

/** Where each mast holds its cords. */
export const MASTS = [
  { x: -9.3, y: 3.9, z: 2.2 },
  { x: -6.2, y: 5, z: -0.4 },
  { x: 0.9, y: 5.2, z: -4.6 },
  { x: 11.2, y: 4.9, z: 1.6 },
] as const;

const gallery = (x: number, z: number) => Vec3.add(TOWER, { x, y: 4.2, z });

/** The knots of a cord that sags between two points. A lantern hangs at each but the ends. */
function garland(from: Vec3, to: Vec3) {
  const spans = Math.round(Vec3.distance(from, to) / 0.6);
  return Array.from({ length: spans + 1 }, (_, knot) => {
    const along = knot / spans;
    const at = Vec3.lerp(from, to, along);
    return { ...at, y: at.y - 0.35 * spans * along * (1 - along) };
  });
}

export const GARLANDS = [
  garland(MASTS[0], MASTS[1]),
  garland(MASTS[2], gallery(-2.6, 0.6)),
  garland(gallery(1.6, 2.1), MASTS[3]),
];

/** Where lanterns stand on posts, along the jetty and the path. */
export const POSTS = [
  ...[-3.2, -0.2].map((x) => ({ x: JETTY.x + x, y: JETTY.y + 1.5, z: JETTY.z - 0.7 })),
  ...[0.06, 0.2, 0.55, 0.72, 0.9].map((along) => {
    const { x, z } = pathAt(along);
    const spot = { x: x + lerp(0, 1.4, along), z: z + lerp(1.3, 0.2, along) };
    return { ...spot, y: heightAt(spot) + 1.2 };
  }),
];

/** The parts of a lantern. Its paper encloses its lamp, and so casts no shadow. */
export function lantern(
  color: ColorInit,
  at: Partial<Vec3>,
  size: number,
  light: { intensity: number; range: number; castShadows?: boolean },
) {
  return [
    Lantern({ intensity: light.intensity }),
    Transform3({ ...at, scale: { x: size, y: size * 1.2, z: size } }),
    Mesh({ shape: 'sphere', castShadows: false }),
    Material({ color: '#a89878', emissive: color, emissiveStrength: GLOW, roughness: 0.9 }),
    PointLight({ color, ...light }),
  ];
}

export function spawnLanterns(tick: Tick) {
  for (const at of POSTS) tick.spawn(Outdoors, ...lantern(PAPERS[0], at, 0.28, { intensity: 3.5, range: 4 }));
  for (const [i, { x, y, z }] of GARLANDS.flatMap((cord) => cord.slice(1, -1)).entries())
    tick.spawn(
      Outdoors,
      ...lantern(PAPERS[i % PAPERS.length]!, { x, y: y - 0.15, z }, 0.22, { intensity: 1.2, range: 4 }),
    );
}

export const ToggleLantern = command('toggleLantern', { target: entity() }, (tick, { target }) => {
  if (target === null || !tick.has(target, Lantern)) return 'not-a-lantern';
  const light = tick.write(target, PointLight);
  const wasLit = light.intensity > 0;
  light.intensity = wasLit ? 0 : tick.get(target, Lantern).intensity;
  tick.write(target, Material).emissiveStrength = wasLit ? 0 : GLOW;
  return undefined;
});
