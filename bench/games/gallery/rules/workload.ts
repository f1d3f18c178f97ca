// The workload's numbers. The peer's scene and the path-traced reference use them too.
import type { Motion } from '../../meshes/rules/workload.ts';

export const SIZE = 512;
export const EYE = [0, 3.2, 6.5] as const;
export const LENS = { fieldOfView: (50 * Math.PI) / 180, near: 0.1, far: 100 };
/** The light from all round. It is the only one, so that no side's shadow maps add to its error. */
export const SKY = 0.875;
export const TURNING: Motion = { x: 0, y: 0, z: 0, angle: 0, vx: 0, vz: 0, spin: 0.005 };

/** Both sides work at half size. Lengths are in metres. */
export const OCCLUSION = { radius: 1, resolution: 0.5 } as const;
export const REFLECTIONS = { distance: 50, thickness: 0.5, resolution: 0.5 } as const;
