import { Color, Mesh, Quat, Random, smoothstep, TAU, Transform3, Vec3 } from 'tickwright';
import type { Frame3 } from 'tickwright/view';
import { distance, heightAt, pathAt, TREES, type Spot } from '../rules/island.ts';
import { MATT, STONE, TIMBER } from './finishes.ts';
import { Sculpture, turned, type Form } from './sculpture.ts';

const CELL = 0.8;
const PATH = Array.from({ length: 27 }, (_, i) => pathAt(i / 26));
const CYPRESS = turned(7, [0, 0.08], [0.11, 0.14], [0.15, 0.32], [0.125, 0.55], [0.07, 0.8], [0, 1]);
const BOULDER = turned(6, [0.9, -0.6], [1, 0.1], [0.7, 0.7], [0, 0.9]);
const PEAK = turned(9, [1.2, -0.1], [0.75, 0.25], [0.42, 0.5], [0.24, 0.8], [0, 1]);
const FLAGSTONE = turned(6, [1, -0.1], [0.9, 0.05], [0, 0.05]);

export const distanceToPath = (spot: Spot) => Math.min(...PATH.map((step) => distance(spot, step)));

/** Patches of green and straw, which the ground and its grass share. */
export function meadowAt({ x, z }: Spot): Color {
  const dryness = smoothstep(-1, 1.4, Math.sin(x * 0.5 + z * 0.3) + 0.6 * Math.sin(z * 0.9 - x * 0.2));
  return Color.lerp(Color.parse('#5c8f3a'), Color.parse('#a9b046'), dryness);
}

function paintOf(a: Vec3, b: Vec3, c: Vec3): string {
  const middle = Vec3.scale(Vec3.add(a, Vec3.add(b, c)), 1 / 3);
  const normal = Vec3.normalize(Vec3.cross(Vec3.subtract(b, a), Vec3.subtract(c, a)));
  if (normal.y < 0.76) return '#9a8578';
  const growth = smoothstep(0.45, 1.15, middle.y) * smoothstep(0, 1.1, distanceToPath(middle));
  return Color.toHex(Color.lerp(Color.parse('#fbe2b4'), meadowAt(middle), growth));
}

function addGround(land: Sculpture, random: Random) {
  const rows = Array.from({ length: 38 }, (_, row) =>
    Array.from({ length: 46 }, (__, column) => {
      const x = (column - 20 + random.range(-0.3, 0.3)) * CELL;
      const z = (row - 20 + random.range(-0.3, 0.3)) * CELL;
      return { x, y: heightAt({ x, z }), z };
    }),
  );
  const facet = (...corners: [Vec3, Vec3, Vec3]) => {
    if (corners.every(({ y }) => y < -0.2)) return;
    const form = { positions: corners.flatMap(({ x, y, z }) => [x, y, z]), indices: [0, 1, 2] };
    land.faceted(form, paintOf(...corners), { shade: random.range(0.86, 1) });
  };
  for (const [row, near] of rows.slice(1).entries()) {
    const far = rows[row]!;
    for (let i = 1; i < near.length; i++) {
      facet(far[i - 1]!, near[i - 1]!, near[i]!);
      facet(far[i - 1]!, near[i]!, far[i]!);
    }
  }
}

function roughened({ positions, indices }: Form, amount: number, random: Random): Form {
  // A pole is several vertices in one place, which must stay together.
  const isPole = (i: number) => positions[i - (i % 3)] === 0;
  return {
    positions: positions.map((value, i) => (isPole(i) ? value : value + random.range(-amount, amount))),
    indices,
  };
}

export function spawnLand(frame: Frame3) {
  const random = new Random('land');
  const land = new Sculpture();
  const anyWay = () => Quat.fromEuler(0, random.range(0, TAU), 0);
  const lump = (color: string, at: Vec3, width: number, height: number) =>
    land.faceted(roughened(BOULDER, 0.17, random), color, {
      ...at,
      rotation: anyWay(),
      size: [width, height, width],
      shade: random.range(0.7, 1),
    });

  addGround(land, random);
  for (const spot of PATH)
    land.faceted(FLAGSTONE, STONE, { ...spot, y: heightAt(spot), rotation: anyWay(), size: [0.42, 1, 0.32] });
  for (const { x, z, height } of TREES) {
    const y = heightAt({ x, z }) - 0.1;
    land.rod({ x, y, z }, { x, y: y + 1, z }, 0.12, TIMBER);
    land.faceted(roughened(CYPRESS, 0.018, random), '#47744a', { x, y, z, size: [height, height, height] });
    for (const color of ['#5f9448', '#8aa648']) {
      const spot = { x: x + random.range(-1.3, 1.3), z: z + random.range(0.3, 1.2) };
      lump(color, { ...spot, y: heightAt(spot) + 0.2 }, random.range(0.45, 0.8), 0.6);
    }
  }
  // Boulders lie along the waterline, but for the beach.
  for (let i = 0; i < 700; i++) {
    const spot = { x: random.range(-16, 20), z: random.range(-16, 14) };
    const y = heightAt(spot);
    if (y < -0.55 || y > 0.6 || distanceToPath(spot) < 4.2) continue;
    const width = random.range(0.35, 1) + smoothstep(2, 14, spot.x) * 0.6;
    lump('#b0aaa8', { ...spot, y }, width, width * random.range(0.7, 1.4));
  }
  frame.spawn(Transform3, Mesh, land.geometry(), MATT);

  const horizon = new Sculpture();
  const peak = (x: number, z: number, width: number, height: number) =>
    horizon.faceted(roughened(PEAK, 0.12, random), '#5f6f86', { x, z, size: [width, height, width] });
  peak(43, -52, 2.8, 5.4);
  peak(46, -50, 1.7, 2.4);
  // Far islands ring the sea, with a gap for the sunset.
  for (let i = 0; i < 46; i++) {
    const [angle, far] = [(i / 52) * TAU - 0.32, random.range(260, 520)];
    const height = random.range(8, 26);
    if (i % 9 < 6)
      peak(far * Math.sin(angle), -far * Math.cos(angle), height * random.range(1.6, 2.6), height);
  }
  frame.spawn(Transform3, Mesh({ castShadows: false }), horizon.geometry(), MATT);
}
