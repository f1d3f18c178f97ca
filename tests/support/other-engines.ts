import { execFileSync, spawnSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { build } from 'vite';
import { tickwright } from '../../src/tools/build/plugin.ts';
import { scratchFolder } from './projects.ts';

const found = (command) => spawnSync(command, ['-e', '0']).status === 0;

/** Each JavaScript engine's shell, its arguments for a module, and whether it is installed. */
export const ENGINES = [
  ['V8', process.execPath, [], true],
  ['SpiderMonkey', 'js102', ['-m'], found('js102')],
  ['JavaScriptCore', 'jsc', ['-m'], found('jsc')],
].map(([name, command, flags, installed]) => ({
  name,
  installed,
  // JavaScriptCore's shell can't open a path that isn't ASCII.
  run: (file) =>
    JSON.parse(execFileSync(command, [...flags, basename(file)], { cwd: dirname(file), encoding: 'utf8' })),
}));

/** Bundles, as a shipped game is, a module that plays a replay of `projectFile`'s default export and prints the result. */
export async function bundlePlayer(projectFile, replay) {
  const folder = scratchFolder({
    'player.js': `import { parseReplay, playbackOf } from 'tickwright';
import project from ${JSON.stringify(projectFile)};
const playback = playbackOf(project, parseReplay(${JSON.stringify(JSON.stringify(replay))}));
playback.seek(playback.replay.ticks);
const { verifying, divergence = null } = playback;
(globalThis.print ?? console.log)(JSON.stringify({ verifying, divergence, hash: playback.simulation.hash() }));`,
  });
  await build({
    configFile: false,
    logLevel: 'error',
    root: folder,
    plugins: [tickwright({ mode: 'shipping' })],
    build: { target: 'es2022', lib: { entry: 'player.js', formats: ['es'], fileName: () => 'player.mjs' } },
  });
  return join(folder, 'dist/player.mjs');
}
