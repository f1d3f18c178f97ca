import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { rounded } from '../support/statistics.js';

const ROWS = { 'scene-load-10k': 10_000, 'scene-load-100k': 100_000 };

export async function* rows({ wanted }) {
  for (const [name, entities] of Object.entries(ROWS).filter(([name]) => wanted(name))) {
    // The condition picks the engine as it is shipped.
    const args = ['--conditions=production', join(import.meta.dirname, 'scene-load.js'), String(entities)];
    const ms = Number(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    yield { name, unit: 'ms', ours: rounded(ms), peer: null, peerName: null, ratio: null };
  }
}
