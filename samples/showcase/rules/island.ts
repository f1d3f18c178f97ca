// The lie of the land. The rules walk on it, and the view builds its meshes from it.
import { lerp, smoothstep } from 'tickwright';

export interface Spot {
  readonly x: number;
  readonly z: number;
}

export const PLAZA = { x: -2.5, y: 1.7, z: -1, radius: 4.2 };
export const TOWER = { x: 6, y: 3, z: -5, radius: 2.5 };
export const COTTAGE = { x: 9.3, z: -3.8, radius: 1.9 };
export const ORRERY = { ...PLAZA, radius: 1.5 };
/** It runs out to sea along −X. */
export const JETTY = { x: -10.5, y: 0.7, z: 5.5, length: 7, width: 1.6 };
export const TREES = [
  { x: 11.5, z: -7, height: 6.2 },
  { x: 12.8, z: -4.6, height: 4.6 },
  { x: 9.6, z: -9, height: 5 },
  { x: 3.4, z: -8.6, height: 4.4 },
  { x: 13.6, z: -2.2, height: 3.2 },
  { x: -8.6, z: -4.5, height: 3 },
];
const OBSTACLES = [TOWER, COTTAGE, ORRERY, ...TREES.map(({ x, z }) => ({ x, z, radius: 0.6 }))];

export const distance = (from: Spot, to: Spot) => Math.hypot(from.x - to.x, from.z - to.z);

/** The path from the jetty, at 0, past the plaza to the tower's door, at 1. */
export function pathAt(along: number): Spot {
  const curve = (a: number, b: number, c: number) => lerp(lerp(a, b, along), lerp(b, c, along), along);
  return { x: curve(JETTY.x + 3, 5, TOWER.x - 0.6), z: curve(JETTY.z, 6.5, TOWER.z + 2.4) };
}

/** Metres above the sea. */
export function heightAt(spot: Spot): number {
  const { x, z } = spot;
  const coast =
    Math.hypot((x - 2) / 14, (z + 1) / 11.5) +
    0.05 * Math.sin(x * 0.55 + 1) +
    0.04 * Math.sin(z * 0.8 + x * 0.3);
  // A beach by the jetty rises to cliffs at the other end.
  const slope = lerp(0.42, 0.13, smoothstep(-6, 7, x - z * 0.4));
  const meadow = 1.55 + 0.15 * Math.sin(x * 0.7) * Math.cos(z * 0.6);
  const knoll = lerp(TOWER.y, meadow, smoothstep(4.5, 10, distance(spot, { x: 7.5, z: -5 })));
  const land = knoll * (1 - smoothstep(0.96 - slope, 1.02, coast)) - 3 * smoothstep(0.85, 1.6, coast);
  return lerp(PLAZA.y - 0.12, land, smoothstep(PLAZA.radius, PLAZA.radius + 2, distance(spot, PLAZA)));
}

/** The height of whatever is underfoot, or null where nobody can stand. */
export function footingAt(spot: Spot): number | null {
  if (OBSTACLES.some((obstacle) => distance(spot, obstacle) < obstacle.radius + 0.2)) return null;
  if (distance(spot, PLAZA) < PLAZA.radius) return PLAZA.y;
  const ground = heightAt(spot);
  const isOnJetty =
    Math.abs(spot.x - JETTY.x) < JETTY.length / 2 && Math.abs(spot.z - JETTY.z) < JETTY.width / 2;
  if (isOnJetty) return Math.max(ground, JETTY.y);
  return ground > 0.1 ? ground : null;
}
