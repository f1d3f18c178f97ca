import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import pty from '@lydell/node-pty';

const BIN = join(import.meta.dirname, '../../bin/tickwright.js');
const PROBE = new URL('probe.js', import.meta.url).href;

/** How to start `tickwright ARGS` in a folder, and what it has cost once it has ended. */
function launchOf(cwd, args) {
  const file = join(cwd, '..', `${randomUUID()}.cpu`);
  const began = performance.now();
  return {
    argv: [...process.execArgv, '--import', PROBE, BIN, ...args.map(String)],
    options: { cwd, env: { ...process.env, BENCH_CPU_FILE: file } },
    began,
    total: () => ({ ms: performance.now() - began, cpu: Number(readFileSync(file, 'utf8')) }),
  };
}

/** Runs a verb from Node's start to its exit. `check` gets its report, and throws if the work wasn't done. */
export async function timeVerb(cwd, args, check) {
  const { argv, options, total } = launchOf(cwd, [...args, '--json']);
  const child = spawn(process.execPath, argv, options);
  const [output, errors, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const cost = total();
  if (code !== 0) throw new Error(`tickwright ${args.join(' ')} failed: ${errors}`);
  return { ...cost, ...(await check(JSON.parse(output))) };
}

/** Starts a verb that goes on running. */
export function startVerb(cwd, args) {
  const { argv, options, began } = launchOf(cwd, args);
  const child = spawn(process.execPath, argv, { ...options, stdio: ['pipe', 'pipe', 'pipe', 'ipc'] });
  const closed = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const unlessEnded = (work) =>
    Promise.race([
      work,
      closed.then(() => Promise.reject(new Error(`tickwright ${args[0]} ended: ${errors}`))),
    ]);

  async function sinceStart() {
    const ms = performance.now() - began;
    child.send('cpu');
    const [cpu] = await unlessEnded(once(child, 'message'));
    return { ms, cpu };
  }
  return {
    child,
    sinceStart,
    /** What it prints under `--json` once it is ready. */
    report: async () => JSON.parse(await unlessEnded(once(child.stdout, 'data'))),
    /** Resolves when it next prints a match on standard error. */
    async hear(pattern) {
      for (const from = errors.length; !pattern.test(errors.slice(from));)
        await unlessEnded(once(child.stderr, 'data'));
    },
    async time(work) {
      const { cpu } = await sinceStart();
      const start = performance.now();
      await work();
      return { ms: performance.now() - start, cpu: (await sinceStart()).cpu - cpu };
    },
    async stop() {
      child.kill('SIGINT');
      await closed;
    },
  };
}

/** Runs a verb in a terminal until `awaited` shows, and then types `keys` to end it. */
export async function timeInTerminal(cwd, args, awaited, keys) {
  const { argv, options, total } = launchOf(cwd, args);
  const terminal = pty.spawn(process.execPath, argv, { ...options, cols: 80, rows: 24 });
  let shown = '';
  terminal.onData((data) => {
    if (shown.includes(awaited)) return;
    shown += stripVTControlCharacters(data);
    if (shown.includes(awaited)) terminal.write(keys);
  });
  const { exitCode } = await new Promise((resolve) => terminal.onExit(resolve));
  if (exitCode !== 0 || !shown.includes(awaited)) throw new Error(`tickwright ${args[0]} failed: ${shown}`);
  return total();
}
