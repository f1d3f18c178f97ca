import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(REPOSITORY, 'bin/tickwright.js');
export const CORPUS = process.env.TICKWRIGHT_CORPUS;

/** Writes text, bytes or JSON by path. `null` deletes. */
export function writeFiles(root, files) {
  for (const [path, data] of Object.entries(files)) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (data === null) rmSync(file, { force: true, recursive: true });
    else
      writeFileSync(file, typeof data === 'string' || ArrayBuffer.isView(data) ? data : JSON.stringify(data));
  }
  return root;
}

/** A folder outside the repository that lasts until the test ends. Its path is as awkward as a user's. */
export function scratchFolder(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'tickwright (é) ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return writeFiles(folder, files);
}

/** The smallest game, with these files added or replaced. */
export function scratchProject(files = {}) {
  return scratchFolder({
    'tickwright.json': { version: 1, id: 'scratch' },
    'rules/index.ts': "import { rules } from 'tickwright';\nexport default rules({});\n",
    ...files,
  });
}

/** An image in one colour, ready to be encoded. */
export function plain(width, height, background = '#c86432') {
  return sharp({ create: { width, height, channels: 3, background } });
}

/** Resolves with the exit code and both streams, whether or not the program succeeds. */
export function execute(program, args, options) {
  // As in a user's shell, not a test worker's.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:VITEST|NODE_ENV$|TEST$)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  return new Promise((resolve) => {
    execFile(program, args, { ...options, env }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** Runs the built command line in a folder. With `--json`, standard output must parse, and is given as `json`. */
export async function cli(cwd, ...args) {
  const result = await execute(process.execPath, [BIN, ...args], { cwd });
  return args.includes('--json') ? { ...result, json: JSON.parse(result.stdout) } : result;
}
