import type { BakedLight, BakedReflection } from '../../../core/formats/index.ts';
import type { RayScene } from '../../../core/rays/index.ts';
import { Crew, type CrewOptions } from './crew.ts';
import type { Plans } from './plans.ts';
import { bakeReflection, workOfReflection } from './reflection.ts';
import { bakeVolume, workOfVolume, type VolumeBake } from './volume.ts';

export interface TracedLight extends Omit<BakedLight, 'source'> {
  /** How many probes were moved out of geometry or off a surface, and how many had no way out. */
  readonly moved: number;
  readonly buried: number;
}

/** Bakes all that is planned for one scene. Progress is out of 100. */
export async function traceLight(
  scene: RayScene,
  plans: Plans,
  options: CrewOptions,
  onProgress?: (done: number, total: number) => void,
): Promise<TracedLight> {
  const work = [
    ...plans.volumes.flatMap((plan) => Object.values(workOfVolume(plan))),
    ...plans.reflections.map(workOfReflection),
  ];
  const total = work.reduce((sum, { count, rays }) => sum + count * rays, 0);
  let done = 0;
  const crew = new Crew(scene, options, (rays) =>
    onProgress?.(Math.floor((100 * (done += rays)) / total), 100),
  );
  const bakes: VolumeBake[] = [];
  const reflections: BakedReflection[] = [];
  try {
    for (const plan of plans.volumes) bakes.push(await bakeVolume(crew, scene, plan));
    for (const plan of plans.reflections) reflections.push(await bakeReflection(crew, plan));
  } finally {
    await crew.close();
  }
  return {
    volumes: bakes.map(({ volume }) => volume),
    reflections,
    moved: bakes.reduce((sum, { moved }) => sum + moved, 0),
    buried: bakes.reduce((sum, { buried }) => sum + buried, 0),
  };
}
