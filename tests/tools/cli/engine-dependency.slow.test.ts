import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { engineDependency } from '../../../src/tools/cli/engine-dependency.ts';
import { ENGINE_PACKAGE } from '../../../src/tools/cook/index.ts';
import { scratchFolder } from '../../support/projects.ts';

const { version } = ENGINE_PACKAGE;
const VENDORED = `vendor/tickwright-${version}.tgz`;
const TARBALL = 'what npm installed';
const integrity = `sha512-${createHash('sha512').update(TARBALL).digest('base64')}`;

/** Starts a game from an engine that npm noted as coming from `resolved`. */
function start(resolved, files) {
  const folder = scratchFolder({
    'tools/node_modules/tickwright/package.json': { name: 'tickwright', version },
    'tools/node_modules/.package-lock.json': {
      packages: { 'node_modules/tickwright': { resolved, integrity } },
    },
    'game/.keep': '',
    ...files,
  });
  const asked = engineDependency(join(folder, 'game'), join(folder, 'tools/node_modules/tickwright'));
  return {
    asked,
    lockfile: join(folder, 'game/package-lock.json'),
    vendored: () => readFileSync(join(folder, 'game', VENDORED)),
  };
}

test('a game gets a copy of the tarball that the engine came from', () => {
  const { asked, vendored } = start('file:../my downloads/engine.tgz', {
    'my downloads/engine.tgz': TARBALL,
  });
  expect(asked).toBe(`file:${VENDORED}`);
  expect(vendored().toString()).toBe(TARBALL);
});

test('a game takes the versions of a folder that holds the engine alone, and of no other', () => {
  const others = { 'node_modules/vite': { version: '8.0.0' } };
  const beside = (dependencies) => {
    const packages = { '': { dependencies }, 'node_modules/tickwright': { integrity }, ...others };
    return start('file:../engine.tgz', { 'engine.tgz': TARBALL, 'tools/package-lock.json': { packages } });
  };
  expect(JSON.parse(readFileSync(beside({ tickwright: '*' }).lockfile, 'utf8')).packages).toEqual({
    '': {},
    'node_modules/tickwright': { resolved: `file:${VENDORED}`, integrity },
    ...others,
  });
  expect(existsSync(beside({ tickwright: '*', private: '*' }).lockfile)).toBe(false);
});

test.each([
  ['gone', {}],
  ['changed', { 'engine.tgz': 'a later engine' }],
])('the engine is packed again if its tarball has %s', (_, files) => {
  const { asked, vendored } = start('file:../engine.tgz', files);
  expect(asked).toBe(`file:${VENDORED}`);
  expect(gunzipSync(vendored()).toString()).toContain('package/package.json');
});

test.each([
  ['git+https://example.com/tickwright.git#1234abc', 'git+https://example.com/tickwright.git#1234abc'],
  [`https://example.com/tickwright/-/tickwright-${version}.tgz`, `^${version}`],
])('an engine from %s is asked for there', (resolved, asked) => {
  expect(start(resolved).asked).toBe(asked);
});
