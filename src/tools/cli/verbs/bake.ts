import { bakeMeshes } from '../../bake/index.ts';
import { checkContent, compileProject } from '../../build/index.ts';
import { ContentError, cook } from '../../cook/index.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

const NOTHING =
  'There is nothing to bake. For a navigation mesh, write content/NAME.navmesh.json, as in { "version": 1, "scene": "level" }.';

export async function bakeVerb(
  folder: string,
  { force }: { force?: boolean },
  terminal: Terminal,
): Promise<Report> {
  // The cooker's warnings would mostly ask for a bake.
  const cooked = await cook(folder, { onProgress: terminal.progress('Cooking') });
  const project = await (await compileProject(cooked))();
  checkContent(cooked.root, project);
  const { meshes, problems } = await bakeMeshes(cooked, project.rules, {
    force,
    progressOf: (name) => terminal.progress(`Baking ${name}`),
  });
  const baked = meshes.filter((mesh) => mesh.baked).length;
  const lines = meshes.map(({ file, baked: isNew, triangles, polygons }) =>
    isNew
      ? `${file}: ${counted(polygons, 'polygon')}, from ${counted(triangles, 'triangle')}.`
      : `${file} is up to date.`,
  );
  return {
    data: { baked, current: meshes.length - baked, meshes, problems },
    lines: meshes.length + problems.length > 0 ? lines : [NOTHING],
    failure: problems.length > 0 ? new ContentError(problems) : undefined,
  };
}
