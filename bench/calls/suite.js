import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { rounded } from '../support/statistics.js';
import { cookContent } from './content.js';

/**
 * Each file exports cases by name. A case has a `size`, says what that counts in `of`, and has a `run(size, time)`,
 * which sets up, hands its work to `time`, and checks the result. With `idle`, the size should cost it nothing.
 */
const GROUPS = ['world', 'state', 'kit', 'scenes', 'collision', 'bodies', 'navigation', 'ui', 'view'];
export async function* rows({ scratch, names, wanted }) {
  let content;
  for (const group of GROUPS) {
    const cases = Object.keys((await import(`./groups/${group}.js`)).default);
    const chosen = cases.filter((name) => wanted(name) || names.includes(group));
    if (chosen.length === 0) continue;
    content ??= await cookContent(scratch);
    // A process for each group, without the development checks, as a game ships.
    const args = ['--conditions=production', join(import.meta.dirname, 'measure.js'), content, group];
    const stdout = execFileSync(process.execPath, [...args, ...chosen], { encoding: 'utf8' });
    for (const line of stdout.trim().split('\n')) yield JSON.parse(line);
  }
}

export function describe({ name, size, of, idle, small, large, failures }) {
  if (failures) return `${name} failed: ${failures[0]}`;
  const cell = (ms) => `${rounded(ms)} ms`.padStart(10);
  const each = idle ? 'idle' : `${rounded((large * 100) / size)} µs each`;
  const growth = `${(large / small).toFixed(1)}×`.padStart(7);
  return `${name.padEnd(22)}${cell(small)}${cell(large)}${growth}  ${size} and ${size * 10} ${of}; ${each}`;
}
