import { integersOf } from './words.ts';

/** Triangles are this much wider than they are, so that rounding opens no crack between two. */
const EDGE = 1e-9;
/** Keeps a direction's inverse finite. */
const TINY = 1e-100;

/** One ray's way through a tree, nearer child first. It can pause, and go on from where it was. */
export class Walk {
  // Fractions, so that V8 lays these out as doubles from the start.
  x = 0.5;
  y = 0.5;
  z = 0.5;
  dx = 0.5;
  dy = 0.5;
  dz = 0.5;
  /** Nothing from here on counts. It may be lowered during a pause. */
  far = 0.5;
  /** These describe the triangle that `run` gave. `facing` is negative if it was met from behind. */
  distance = 0.5;
  u = 0.5;
  v = 0.5;
  facing = 0.5;

  readonly #nodes: Float32Array;
  readonly #children: Int32Array;
  readonly #triangles: Float32Array;
  readonly #isTop: boolean;
  /** The power of two above `MOST_DEPTH`. */
  readonly #stack = new Int32Array(64);
  #size = 0;

  /** Without triangles, its leaves are instances. */
  constructor(nodes: Float32Array, triangles?: Float32Array) {
    this.#nodes = nodes;
    this.#children = integersOf(nodes);
    this.#triangles = triangles ?? nodes;
    this.#isTop = !triangles;
  }

  aim(x: number, y: number, z: number, dx: number, dy: number, dz: number, far: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.dx = dx;
    this.dy = dy;
    this.dz = dz;
    this.far = far;
  }

  /** Takes another's ray, through the three rows of a matrix. */
  follow({ x, y, z, dx, dy, dz, far }: Walk, m: Float32Array, at: number): void {
    this.x = m[at]! * x + m[at + 1]! * y + m[at + 2]! * z + m[at + 3]!;
    this.y = m[at + 4]! * x + m[at + 5]! * y + m[at + 6]! * z + m[at + 7]!;
    this.z = m[at + 8]! * x + m[at + 9]! * y + m[at + 10]! * z + m[at + 11]!;
    this.dx = m[at]! * dx + m[at + 1]! * dy + m[at + 2]! * dz;
    this.dy = m[at + 4]! * dx + m[at + 5]! * dy + m[at + 6]! * dz;
    this.dz = m[at + 8]! * dx + m[at + 9]! * dy + m[at + 10]! * dz;
    this.far = far;
  }

  start(root: number): void {
    this.#stack[0] = root;
    this.#size = 1;
  }

  /**
   * Gives the next instance, or the nearest triangle, or −1 for none. If it `pauses`, it gives the next triangle that
   * is hit instead. It is one function that calls nothing, so that the ray and the arrays stay in registers: as
   * several it took a tenth longer. Literal masks spare its indices a check for overflow.
   */
  run(pauses: boolean): number {
    let size = this.#size & 63;
    if (size === 0) return -1;
    const nodes = this.#nodes;
    const children = this.#children;
    const triangles = this.#triangles;
    const stack = this.#stack;
    const isTop = this.#isTop;
    const edge = +EDGE;
    const { x, y, z, dx, dy, dz } = this;
    const ix = 1 / (dx + TINY);
    const iy = 1 / (dy + TINY);
    const iz = 1 / (dz + TINY);
    // Where a box has the sides that the ray enters by.
    const nx = +(ix < 0) << 2;
    const ny = (+(iy < 0) << 2) | 1;
    const nz = (+(iz < 0) << 2) | 2;
    let { far } = this;
    let node = stack[(size = (size - 1) & 63)]! | 0;
    let found = -1;
    this.#size = 0;
    // V8 checks an array at its first use, which would otherwise be in every turn of the loop.
    void (nodes[0]! + children[0]! + triangles[0]!);
    for (;;) {
      while (node >= 0) {
        const at = (node << 4) & 0x1ffffffc;
        const first = children[at | 3]!;
        const second = children[at | 7]!;
        const near0 = Math.max(
          Math.max((nodes[at | nx]! - x) * ix, (nodes[at | ny]! - y) * iy),
          Math.max((nodes[at | nz]! - z) * iz, 0),
        );
        const far0 = Math.min(
          Math.min((nodes[(at | nx) ^ 4]! - x) * ix, (nodes[(at | ny) ^ 4]! - y) * iy),
          Math.min((nodes[(at | nz) ^ 4]! - z) * iz, far),
        );
        const near1 = Math.max(
          Math.max((nodes[at | nx | 8]! - x) * ix, (nodes[at | ny | 8]! - y) * iy),
          Math.max((nodes[at | nz | 8]! - z) * iz, 0),
        );
        const far1 = Math.min(
          Math.min((nodes[(at | nx) ^ 12]! - x) * ix, (nodes[(at | ny) ^ 12]! - y) * iy),
          Math.min((nodes[(at | nz) ^ 12]! - z) * iz, far),
        );
        if (near0 <= far0) {
          node = first;
          if (!(near1 <= far1)) continue;
          if (near1 < near0) node = second;
          stack[size] = first ^ second ^ node;
          size = (size + 1) & 63;
        } else if (near1 <= far1) node = second;
        else if (size === 0) return found;
        else node = stack[(size = (size - 1) & 63)]! | 0;
      }
      if (isTop) {
        this.#size = size;
        return ~node;
      }

      // Möller and Trumbore's test.
      for (let triangle = ~node >> 3, left = ~node & 7; left >= 0; triangle = (triangle + 1) | 0, left--) {
        const at = Math.imul(triangle, 12) & 0x1ffffffc;
        const ax = triangles[at]!;
        const ay = triangles[at + 1]!;
        const az = triangles[at + 2]!;
        const bx = triangles[at + 4]! - ax;
        const by = triangles[at + 5]! - ay;
        const bz = triangles[at + 6]! - az;
        const cx = triangles[at + 8]! - ax;
        const cy = triangles[at + 9]! - ay;
        const cz = triangles[at + 10]! - az;
        const px = dy * cz - dz * cy;
        const py = dz * cx - dx * cz;
        const pz = dx * cy - dy * cx;
        const scale = 1 / (bx * px + by * py + bz * pz);
        const sx = x - ax;
        const sy = y - ay;
        const sz = z - az;
        const qx = sy * bz - sz * by;
        const qy = sz * bx - sx * bz;
        const qz = sx * by - sy * bx;
        const u = (sx * px + sy * py + sz * pz) * scale;
        const v = (dx * qx + dy * qy + dz * qz) * scale;
        if (!(Math.min(u, v, 1 - u - v) >= -edge)) continue;
        const distance = (cx * qx + cy * qy + cz * qz) * scale;
        if (!(distance > 0 && distance < far)) continue;
        this.distance = far = distance;
        this.u = u;
        this.v = v;
        this.facing = scale;
        found = triangle;
        if (!pauses) continue;
        // The rest of the leaf waits.
        stack[size] = ~(triangle * 8 + 7 + left);
        this.#size = left > 0 ? size + 1 : size;
        return found;
      }
      if (size === 0) return found;
      node = stack[(size = (size - 1) & 63)]! | 0;
    }
  }
}
