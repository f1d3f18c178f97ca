import { EDGE } from '../games/meshes/rules/workload.ts';

const FIELDS = ['x', 'y', 'z', 'angle', 'vx', 'vz', 'spin'];
export const TICK_SECONDS = 1 / 60;

/** The peers' game logic, on plain arrays. */
export class Swarm {
  ticks = 0;

  constructor(motions) {
    this.count = motions.length;
    for (const field of FIELDS) this[field] = Float64Array.from(motions, (motion) => motion[field]);
  }

  step() {
    const { x, z, angle, vx, vz, spin, count } = this;
    this.ticks++;
    for (let i = 0; i < count; i++) {
      x[i] += vx[i];
      z[i] += vz[i];
      angle[i] += spin[i];
      if (Math.abs(x[i]) > EDGE) vx[i] = -vx[i];
      if (Math.abs(z[i]) > EDGE) vz[i] = -vz[i];
    }
  }
}
