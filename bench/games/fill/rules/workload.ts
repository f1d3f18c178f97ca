import type { Motion } from '../../meshes/rules/workload.ts';

/** It turns in every tick, so that neither side can keep its shadow map. */
export const TURNING: Motion = { x: 0, y: 0, z: 0, angle: 0, vx: 0, vz: 0, spin: 0.01 };
