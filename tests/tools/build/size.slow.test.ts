import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildProject } from '../../../src/tools/build/index.ts';

/** What a player on WebGL2 never fetches, and what only a tool does. */
const UNFETCHED = /wgsl|webgpu|picture|timers/;

async function ship(game, extraCode = '') {
  const folder = mkdtempSync(join(tmpdir(), 'tickwright-size-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(join(import.meta.dirname, '../../../bench/games', game), folder, {
    recursive: true,
    filter: (path) => !/\.tickwright|tsconfig/.test(path),
  });
  writeFileSync(join(folder, 'view/index.ts'), extraCode, { flag: 'a' });
  const { out, files } = await buildProject(folder);
  const scripts = files.filter(({ path }) => path.endsWith('.js') && !UNFETCHED.test(path));
  return {
    bytes: scripts.reduce((sum, { gzipBytes }) => sum + gzipBytes, 0),
    code: scripts.map(({ path }) => readFileSync(join(out, path), 'utf8')).join(''),
  };
}

test('a plain 2D game ships under 68.5 kB', async () => {
  expect((await ship('sprites')).bytes).toBeLessThan(68_500);
});

test('a plain 3D game ships under 106 kB, whatever its comments name', async () => {
  const { bytes, code } = await ship('meshes', '// No Sprite, and no PointLight.\n');
  expect(bytes).toBeLessThan(106_000);
  expect(code).not.toMatch(/sprite\.wesl|wipe shadow/);
  expect(code).not.toMatch(/WorldTime|runTimers|SequenceEnded|noise-invalid|followFeature|shakeFeature/);
});

test('a 3D game ships the parts that it names, whatever it imports from outside the bundle', async () => {
  const { code } = await ship(
    'meshes',
    "import { PointLight, Shape } from 'tickwright';\nimport log from 'https://example.invalid/log.js';\nlog(PointLight, Shape);\n",
  );
  expect(code).toContain('sprite.wesl');
  expect(code).toContain('wipe shadow');
});
