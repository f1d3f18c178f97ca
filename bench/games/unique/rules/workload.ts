import { scattered, type Motion } from '../../meshes/rules/workload.ts';

/** 50 trees of 1 + 3 + 9 + 27 parts. */
export const PARTS = 2000;
export const MATERIALS = 200;
const TREES = 50;
const BRANCHES = 3;

/** Parts are numbered level by level. A root gives a negative number. */
export const parentOf = (part: number): number => Math.floor((part - TREES) / BRANCHES);

/** Roots roam, and every part turns, with its children in a ring below it. */
export function partMotions(): Motion[] {
  return scattered(PARTS).map((motion, part) => {
    if (part < TREES) return motion;
    const round = (part * 2 * Math.PI) / BRANCHES;
    return { ...motion, x: 3 * Math.cos(round), y: -1, z: 3 * Math.sin(round), vx: 0, vz: 0 };
  });
}
