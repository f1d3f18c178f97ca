import { join } from 'node:path';
import { expect, it } from 'vitest';
import { expectGolden, readPng } from '../support/golden.ts';
import { cli, REPOSITORY, scratchFolder } from '../support/projects.ts';

it.each(['webgpu', 'webgl2'])('draws the observatory on %s, with no warning', async (backend) => {
  const folder = scratchFolder();
  const args = ['--out', 'island.png', '--size', '256x144', '--backend', backend];
  expect(await cli(folder, 'shot', join(REPOSITORY, 'samples/showcase'), ...args)).toMatchObject({
    code: 0,
    stderr: '',
  });
  await expectGolden('sample-showcase', await readPng(join(folder, 'island.png')));
});
