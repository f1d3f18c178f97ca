import { join } from 'node:path';
import { loadProject } from '../../../dist/tools/build/load/load-project.js';

/** A sample, whose `companion` is the file of its name in this folder. */
export function loadGame(name) {
  const folder = join(import.meta.dirname, '../../../samples', name);
  return loadProject(folder, { companion: `../../bench/terminal/games/${name}.js` });
}
