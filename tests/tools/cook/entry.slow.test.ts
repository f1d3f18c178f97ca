import { expect, it } from 'vitest';
import { loadProject } from '../../../dist/vite.js';
import { cli, scratchProject } from '../../support/projects.ts';

const game = (config) =>
  scratchProject({
    'tickwright.json': { version: 1, id: 'scratch', ...config },
    'content/cave.scene.json': { version: 1, entities: [{ id: 'a', Transform2: { x: 1 } }, { id: 'b' }] },
  });

it("loads the project's entry scene, which is part of the fingerprint", async () => {
  const runs = [game({}), game({ scene: 'cave' })].map((folder) =>
    cli(folder, 'run', '--ticks', '1', '--json'),
  );
  const [without, entered] = (await Promise.all(runs)).map(({ json }) => json);
  expect(entered.entities - without.entities).toBeGreaterThanOrEqual(2);
  expect(entered.fingerprint).not.toBe(without.fingerprint);
});

it("names an entry scene that isn't there", async () => {
  const { code, stderr } = await cli(game({ scene: 'caev' }), 'cook');
  expect([code, stderr]).toEqual([1, expect.stringContaining('no scene "caev". Did you mean "cave"?')]);
});

it("passes on the project's layer of settings", async () => {
  expect((await loadProject(game({ settings: { volume: 0.5 } }))).settings).toEqual({ volume: 0.5 });
});
