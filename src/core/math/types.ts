// Structural: any object with these fields will do, a component's accessor included.

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Vec4 {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A rotation, of length 1. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** sRGB from 0 to 1, with straight alpha. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** Takes (x, y) to (a·x + c·y + tx, b·x + d·y + ty). */
export interface Mat2d {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

/** Sixteen numbers, column after column, so the translation is at 12, 13 and 14. */
export type Mat4 = Float64Array;
