import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}

/** Runs a program in the repository, showing its output, and says whether it succeeded. */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

/** An installed package's command, which Node can run with no shell on Windows. */
function scriptOf(name) {
  const { bin } = readJson(`node_modules/${name}/package.json`);
  return join(ROOT, 'node_modules', name, typeof bin === 'string' ? bin : Object.values(bin)[0]);
}

export function runTool(name, args, options) {
  return run(process.execPath, [scriptOf(name), ...args], options);
}

/** For a tool that runs beside others: its output is held back, so that theirs don't mix. */
export function captureTool(name, args) {
  return new Promise((resolve) => {
    const options = { cwd: ROOT, maxBuffer: Infinity };
    execFile(process.execPath, [scriptOf(name), ...args], options, (error, stdout, stderr) =>
      resolve({ passed: !error, output: stdout + stderr }),
    );
  });
}
