// Lets a worker thread run the engine's TypeScript, when the engine's own tests cook without building it.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';

if (!import.meta.url.endsWith('?registered')) register(`${import.meta.url}?registered`);

export function resolve(specifier, context, next) {
  if (specifier !== '#mode') return next(specifier, context);
  return next(new URL('../../core/errors/mode-development.ts', import.meta.url).href, context);
}

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const { transformWithOxc } = await import('vite');
  const file = fileURLToPath(url);
  const { code } = await transformWithOxc(readFileSync(file, 'utf8'), file, { sourcemap: false });
  return { format: 'module', source: code, shortCircuit: true };
}
