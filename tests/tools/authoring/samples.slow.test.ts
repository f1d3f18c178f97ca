import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { setActive } from '../../../dist/tools/authoring/edits/arrange.js';
import { Preview } from '../../../dist/tools/authoring/preview/preview.js';
import { schemasOf } from '../../../dist/tools/authoring/schemas-of.js';
import { Workspace } from '../../../dist/tools/authoring/workspace.js';
import { loadProject, serveEditor } from '../../../dist/vite.js';
import { REPOSITORY, scratchProject } from '../../support/projects.ts';

const SAMPLES = join(REPOSITORY, 'samples');
const filesOf = (sample) =>
  readdirSync(join(SAMPLES, sample), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /^content\/.*\.(?:scene|prefab)\.json$/.test(path));
const authored = readdirSync(SAMPLES).filter((sample) => filesOf(sample).length > 0);

test('the samples have scenes or prefabs to open', () => {
  expect(authored).toEqual(expect.arrayContaining(['arena', 'platformer']));
});

test.each(authored)(
  'the scenes and prefabs of %s open without problems, and save unchanged',
  async (sample) => {
    const project = await loadProject(join(SAMPLES, sample));
    for (const path of filesOf(sample)) {
      const text = readFileSync(join(SAMPLES, sample, path), 'utf8');
      const workspace = new Workspace({ [path]: text });
      workspace.schemas = schemasOf(project);
      const preview = new Preview(workspace, path, project);
      expect(preview.problems(), path).toEqual([]);
      expect(preview.world.entityCount, path).toBeGreaterThanOrEqual(JSON.parse(text).entities.length);
      expect(preview.document.text, path).toBe(text);
      // A document that nothing has touched could simply give back what it read.
      const ids = preview.document.entities.map(({ id }) => id);
      workspace.apply(setActive(preview, ids, false));
      expect(preview.document.text, path).not.toBe(text);
      workspace.undo();
      expect(preview.document.text, path).toBe(text);
    }
  },
);

test('the editor gets a project whose scene has a component that the code lacks', async () => {
  const scene = JSON.stringify({ version: 1, entities: [{ id: 'a', Gone: { speed: 4 } }] });
  const problems = [];
  const root = scratchProject({ 'content/level.scene.json': scene });
  const server = await serveEditor(root, { port: 0, onProblem: (problem) => problems.push(problem) });
  onTestFinished(() => server.close());
  const cookie = (await fetch(server.url, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  const response = await fetch(new URL('/.tickwright/project.ts', server.url), { headers: { cookie } });
  expect(response.status).toBe(200);
  expect(problems.join()).toContain('component-unknown');
});
