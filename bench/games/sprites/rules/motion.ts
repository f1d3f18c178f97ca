// The workload's numbers. The peer's scene and the check of both results use them too.

export const COUNT = 50_000;
export const SIZE = 256;
export const FRAMES = 16;

export interface Motion {
  x: number;
  y: number;
  rotation: number;
  vx: number;
  vy: number;
  spin: number;
}

/** How the sprite with this serial number starts out. Speeds are for each tick. */
export function motionOf(serial: number): Motion {
  let state = Math.imul(serial + 1, 0x9e3779b1);
  const between = (low: number, high: number): number => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return low + ((high - low) * (state >>> 0)) / 0x100000000;
  };
  return {
    x: between(0, SIZE),
    y: between(0, SIZE),
    rotation: between(0, 6.28),
    vx: between(-1, 1),
    vy: between(-1, 1),
    spin: between(-0.1, 0.1),
  };
}

/** The mixed scene: 18,000 roots, every ninth with a child, of which 180 are replaced each tick. */
export const MIXED = { roots: 18_000, childEvery: 9, childOffset: 3, textures: 8, lifeTicks: 100 };

/** The tick at which a root of the mixed scene is replaced, by the one whose serial is `MIXED.roots` higher. */
export function expiryOf(serial: number): number {
  return Math.floor(serial / (MIXED.roots / MIXED.lifeTicks)) + 1;
}
