// Where our side's time and bytes go. Both need a build with source maps, and print on standard error.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { memo } from './memo.js';

const TOP = 30;
const SAMPLE_MICROSECONDS = 100;

/** Gives a function from a place in a built file to the file that it came from. */
function sourcesIn(folder) {
  const once = memo();
  return (path, line, column) => {
    const file = join(folder, `${path}.map`);
    const map = once(path, () => existsSync(file) && new SourceMap(JSON.parse(readFileSync(file, 'utf8'))));
    const source = map && map.findEntry(line, column).originalSource;
    return source
      ? source.replace(/^.*\/(?:dist|src|games|node_modules)\/|^(?:\.\.\/)+/, '')
      : basename(path);
  };
}

function print(heading, amounts, digits, count) {
  console.error(`\n${heading}`);
  for (const [name, amount] of amounts.toSorted((a, b) => b[1] - a[1]).slice(0, count))
    console.error(`${amount.toFixed(digits).padStart(9)}  ${name}`);
}

/** Gives the function that ends it. Samples are by the wall clock, so a WebGL call's include its waits for the GPU. */
export async function startProfile(session, folder) {
  await session.send('Profiler.enable');
  await session.send('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
  await session.send('Profiler.start');
  return async (label, frames) => {
    const { nodes, samples, timeDeltas } = (await session.send('Profiler.stop')).profile;
    const sourceOf = sourcesIn(folder);
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const names = new Map();
    // What isn't below the page's own code is the harness's, or idleness.
    (function name({ id, callFrame, children = [] }, isInPage) {
      const { functionName, url, lineNumber, columnNumber } = callFrame;
      const isOurs = url.startsWith('http');
      const source = isOurs ? sourceOf(new URL(url).pathname, lineNumber, columnNumber) : 'native';
      if (isOurs || isInPage || functionName === '(garbage collector)')
        names.set(id, `${(functionName || '(anonymous)').padEnd(32)} ${source}`);
      for (const child of children) name(byId.get(child), isOurs || isInPage);
    })(nodes[0], false);

    const times = new Map();
    for (const [at, id] of samples.entries()) {
      const name = names.get(id);
      if (name) times.set(name, (times.get(name) ?? 0) + (timeDeltas[at + 1] ?? 0) / 1000 / frames);
    }
    const total = [...times.values()].reduce((sum, ms) => sum + ms, 0);
    print(
      `${basename(folder)} on ${label}: self time in ms a frame, of ${total.toFixed(2)}`,
      [...times],
      3,
      TOP,
    );
  };
}

/** Each module is gzipped alone, and then all are scaled to add up to `gzipBytes`. */
export function printSizes(folder, { code, gzipBytes }) {
  const sourceOf = sourcesIn(folder);
  const texts = new Map();
  for (const path of code) {
    for (const [line, text] of readFileSync(join(folder, path), 'utf8').split('\n').entries()) {
      for (let column = 0; column < text.length; column++) {
        const source = sourceOf(path, line, column);
        const module = source.includes('.wesl')
          ? `shader ${basename(source)}`
          : dirname(source).split('/', 2).join('/');
        texts.set(module, (texts.get(module) ?? '') + text[column]);
      }
    }
  }
  const sizes = Array.from(texts, ([module, text]) => [module, gzipSync(text, { level: 9 }).length]);
  const scale = gzipBytes / 1000 / sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  print(
    'Gzipped kB by module',
    sizes.map(([module, bytes]) => [module, bytes * scale]),
    1,
  );
}
