import { expiryOf, MIXED, motionOf, SIZE } from '../games/sprites/rules/motion.ts';

const FIELDS = ['x', 'y', 'rotation', 'vx', 'vy', 'spin'];

/** The workload on plain arrays: the peer's game logic, and the reference that both sides must match. */
export class Swarm {
  ticks = 0;

  constructor(count) {
    this.count = count;
    this.serials = Int32Array.from({ length: count }, (_, i) => i);
    for (const field of FIELDS) this[field] = new Float64Array(count);
    for (let i = 0; i < count; i++) this.#start(i);
  }

  /** `replaced` makes it the mixed scene, and hears the index of each root that is replaced. */
  step(replaced) {
    const { x, y, rotation, vx, vy, spin, serials, count } = this;
    this.ticks++;
    for (let i = 0; replaced && i < count; i++) {
      if (expiryOf(serials[i]) !== this.ticks) continue;
      serials[i] += MIXED.roots;
      this.#start(i);
      replaced(i);
    }
    for (let i = 0; i < count; i++) {
      x[i] += vx[i];
      y[i] += vy[i];
      rotation[i] += spin[i];
      if (x[i] < 0 || x[i] > SIZE) vx[i] = -vx[i];
      if (y[i] < 0 || y[i] > SIZE) vy[i] = -vy[i];
    }
  }

  #start(i) {
    const motion = motionOf(this.serials[i]);
    for (const field of FIELDS) this[field][i] = motion[field];
  }
}

/** Of anything with `x`, `y` and `rotation`. */
export const sumOfPoses = (items) => items.reduce((sum, { x, y, rotation }) => sum + x + y + rotation, 0);
