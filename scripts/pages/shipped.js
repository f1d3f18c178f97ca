import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildProject } from '../../dist/vite.js';
import { serveBuilt } from './serve.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";

/** Serves a game's shipping build under a strict policy, for as long as `use` takes with its address. */
export async function withShipped(folder, use) {
  const out = mkdtempSync(join(tmpdir(), 'tickwright-'));
  let server;
  try {
    await buildProject(folder, { out });
    server = await serveBuilt(out, { 'content-security-policy': POLICY });
    return await use(`${server.url}?seed=1&backend=webgl2`);
  } finally {
    await server?.close();
    rmSync(out, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A list that grows by each error and warning of a page, but for those that match `ignored`. */
export function problemsOf(page, ignored) {
  const problems = [];
  const note = (text) => ignored.test(text) || problems.includes(text) || problems.push(text);
  page.on('pageerror', (error) => note(error.message));
  page.on('console', (message) => /error|warn/.test(message.type()) && note(message.text()));
  return problems;
}

/** For `addInitScript`. A page gets a frame only so often, and with 0 only when it calls `runFrame(ms)`. */
export function rationFrames(everyMs) {
  let waiting = new Map();
  let [requests, time] = [0, 0];
  globalThis.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  globalThis.runFrame = (ms) => {
    const due = waiting;
    waiting = new Map();
    time += ms;
    for (const callback of due.values()) callback(time);
  };
  if (everyMs > 0) setInterval(() => globalThis.runFrame(performance.now() - time), everyMs);
}
