import { bakeLight, bakeMeshes, type LitScene } from '../../bake/index.ts';
import { checkContent, compileProject } from '../../build/load/index.ts';
import { ContentError, cookProject } from '../../cook/index.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

const NOTHING = [
  'There is nothing to bake. For light, put an IrradianceVolume or a ReflectionProbe in a scene.',
  'For a navigation mesh, write content/NAME.navmesh.json, as in { "version": 1, "scene": "level" }.',
];

export async function bakeVerb(
  folder: string,
  { force, threads }: { force?: boolean; threads?: number },
  terminal: Terminal,
): Promise<Report> {
  // The cooker's warnings would mostly ask for a bake.
  const cooked = await cookProject(folder, { onProgress: terminal.progress('Cooking') });
  const project = await (await compileProject(cooked))();
  checkContent(cooked.root, project);
  const progressOf = (name: string) => terminal.progress(`Baking ${name}`);
  const { meshes, problems: meshProblems } = await bakeMeshes(cooked, project.rules, { force, progressOf });
  const { scenes, problems: lightProblems } = await bakeLight(cooked, project.rules, {
    force,
    threads,
    progressOf,
  });
  const problems = [...meshProblems, ...lightProblems];
  const all = [
    ...meshes.map((mesh) => ({
      ...mesh,
      made: `${counted(mesh.polygons, 'polygon')}, from ${counted(mesh.triangles, 'triangle')}`,
    })),
    ...scenes.map((scene) => ({ ...scene, made: describeLight(scene) })),
  ];
  const baked = all.filter((one) => one.baked).length;
  const lines = all.map(({ file, baked: isNew, made }) =>
    isNew ? `${file}: ${made}.` : `${file} is up to date.`,
  );
  return {
    data: { baked, current: all.length - baked, meshes, scenes, problems },
    lines: all.length + problems.length > 0 ? lines : NOTHING,
    failure: problems.length > 0 ? new ContentError(problems) : undefined,
  };
}

function describeLight({ volumes, probes, moved, buried, reflections }: LitScene): string {
  const grid = `${counted(volumes, 'volume')} of ${counted(probes, 'probe')} (${moved} moved, ${buried} buried)`;
  return [volumes > 0 && grid, reflections > 0 && counted(reflections, 'reflection probe')]
    .filter(Boolean)
    .join(', and ');
}
