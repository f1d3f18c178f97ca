import { workerData } from 'node:worker_threads';
import type { Vec3 } from '../../../core/math/index.ts';
import type { RayScene } from '../../../core/rays/index.ts';
import { serveTasks } from '../../../platform/workers/index.ts';
import { nodePort } from '../../../platform/workers/node.ts';
import { irradianceAt } from './irradiance.ts';
import { traceRows } from './panorama.ts';
import type { ReflectionPlan, VolumePlan } from './plans.ts';
import { settleProbes, type Settled } from './repair.ts';
import { Surveyor, type CellSight } from './sight.ts';

/** A thread that is started on this module with a `WorkerSetup` traces for its pool. */
export const WORKER_MODULE: URL = new URL(import.meta.url);

export interface WorkerSetup {
  readonly baking: RayScene;
}

export type LightTasks = {
  settle(input: [VolumePlan, from: number, to: number]): Settled[];
  irradiance(input: [VolumePlan, first: number, positions: (Vec3 | undefined)[]]): Float32Array;
  sight(input: [VolumePlan, positions: Float64Array, cells: number[]]): (CellSight | undefined)[];
  panorama(input: [ReflectionPlan, from: number, to: number]): Float32Array;
};

export function lightTasks(scene: RayScene): LightTasks {
  return {
    settle: (input) => settleProbes(scene, ...input),
    irradiance: (input) => irradianceAt(scene, ...input),
    sight([plan, positions, cells]) {
      const surveyor = new Surveyor(scene, plan, positions);
      return cells.map((cell) => surveyor.survey(cell));
    },
    panorama: (input) => traceRows(scene, ...input),
  };
}

const scene = (workerData as Partial<WorkerSetup> | null)?.baking;
if (scene) serveTasks(nodePort(), lightTasks(scene));
