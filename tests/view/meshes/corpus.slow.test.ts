import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { cookExhibit } from '../../../src/tools/cli/viewer/cook-exhibit.ts';
import { projectOf } from '../../../src/tools/cli/viewer/page/project.ts';
import { CORPUS, scratchFolder } from '../../support/projects.ts';
import { corpusFiles } from '../../tools/cook/models/support.ts';
import { open } from '../screens/solid/support.ts';

describe.skipIf(!CORPUS)('the corpus', () => {
  test.each(corpusFiles('gltf', /\.(?:gltf|glb)$/))('%s loads and draws with no warning', async (_, file) => {
    const { exhibit, files, warnings } = await cookExhibit(file, {});
    const folder = scratchFolder(Object.fromEntries(files));
    const project = projectOf(exhibit, { choices: { clip: exhibit.clips[0]?.name } });
    const urls = Object.entries(project.files).map(([name, path]) => [
      name,
      pathToFileURL(join(folder, path)).href,
    ]);
    const { device, frames, codes } = await open(
      {},
      { project: { ...project, files: Object.fromEntries(urls) } },
    );
    frames(2);

    const draws = device.frame.passes.flatMap(({ label, draws }) =>
      label?.startsWith('meshes') ? draws : [],
    );
    expect(draws.some(({ bindings, instanceCount }) => bindings.items && instanceCount > 0)).toBe(true);
    expect([...warnings, ...codes()]).toEqual([]);
  });
});
