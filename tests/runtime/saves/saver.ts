import { Game } from '../../../src/runtime/game/index.ts';
import { openSaves } from '../../../src/saves.ts';
import { hoardingProject } from '../../sim/save/hoarding-game.ts';

// Goes on from the folder's save, saving every tick until it is killed. It prints each tick that is confirmed.
const { writeSync } = process.getBuiltinModule('node:fs');
const [folder, limit = Infinity] = process.argv.slice(2);
const game = Object.assign(new Game(hoardingProject), { snapshot: () => game.simulation.snapshot() });
const saves = await openSaves(game, { storage: { folder } });
if ((await saves.list()).length > 0) await saves.load('a');
writeSync(1, `${game.tick}\n`);
for (let left = Number(limit); left > 0; left--) {
  game.step();
  writeSync(1, `${(await saves.save('a')).tick}\n`);
}
