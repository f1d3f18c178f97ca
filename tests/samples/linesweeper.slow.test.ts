import { expect, it } from 'vitest';
import { cli, scratchFolder } from '../support/projects.ts';

it('is a template, whose copy passes check and fuzz', async () => {
  const folder = scratchFolder();
  expect(await cli(folder, 'new', 'mine', '--template', 'linesweeper')).toMatchObject({ code: 0 });
  expect((await cli(folder, 'check', 'mine', '--json')).json).toMatchObject({ problems: [] });
  const { json } = await cli(folder, 'fuzz', 'mine', '--seconds', '2', '--json');
  expect(json.failures).toEqual([]);
  expect(json.ticks).toBeGreaterThan(0);
});
