import effect from '../games/particles/content/fountain.emitter.json';
import { NOZZLE, SIZE } from '../games/particles/rules/workload.ts';

export { SIZE };
export const [LAYER] = effect.layers;
export const COUNT = LAYER.rate * LAYER.life;

const FIELDS = ['x', 'y', 'rotation', 'vx', 'vy', 'spin', 'age'];
const DT = 1 / 60;

/** Our game's effect on plain arrays, in pixels from the top left: the peer's logic, and the reference for both pictures. */
export class Fountain {
  ticks = 0;
  #seed = 1;

  constructor() {
    for (const field of FIELDS) this[field] = new Float32Array(COUNT);
    for (let i = 0; i < COUNT; i++) this.#start(i, i / LAYER.rate);
  }

  step() {
    const { x, y, rotation, vx, vy, spin, age } = this;
    const { life } = LAYER;
    const fall = -LAYER.gravity.y * DT;
    this.ticks++;
    for (let i = 0; i < COUNT; i++) {
      x[i] += vx[i] * DT;
      y[i] += (vy[i] + fall / 2) * DT;
      vy[i] += fall;
      rotation[i] += spin[i] * DT;
      if ((age[i] += DT) >= life) this.#start(i, age[i] - life);
    }
  }

  #start(i, age) {
    const { shape, spread, speed, spin, gravity } = LAYER;
    const heading = this.#between(-spread, spread);
    const pace = this.#between(speed.min, speed.max);
    this.vx[i] = pace * Math.sin(heading);
    this.vy[i] = -pace * Math.cos(heading) - gravity.y * age;
    this.x[i] = SIZE / 2 + NOZZLE.x + this.#between(-0.5, 0.5) * shape.length + this.vx[i] * age;
    this.y[i] = SIZE / 2 - NOZZLE.y + (this.vy[i] + (gravity.y * age) / 2) * age;
    this.spin[i] = this.#between(spin.min, spin.max);
    this.rotation[i] = this.spin[i] * age;
    this.age[i] = age;
  }

  #between(min, max) {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return min + ((max - min) * this.#seed) / 2 ** 32;
  }
}
