import { execFileSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { build } from 'vite';
import { tickwright } from '../../dist/vite.js';

const ROUNDS = 3;

/** Builds a script as a shipped game's rules are, and returns the path of the result. */
export async function buildOurs(entry, scratch) {
  const name = `${basename(entry, '.js')}.mjs`;
  await build({
    configFile: false,
    logLevel: 'warn',
    root: dirname(entry),
    plugins: [tickwright()],
    build: {
      outDir: scratch,
      emptyOutDir: false,
      minify: false,
      lib: { entry, formats: ['es'], fileName: () => name },
    },
  });
  return join(scratch, name);
}

/**
 * Runs each side, a script and its arguments, in a process of its own, and gives the JSON that it printed in each round.
 * The sides take turns, so that a slow moment on the machine doesn't fall on one alone.
 */
export function takeTurns(sides) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    sides.map((args) => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))),
  );
  return sides.map((_, side) => rounds.map((round) => round[side]));
}
