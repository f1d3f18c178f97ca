// One game's soak, in a process of its own, so that the heap holds no other's. It writes a line of JSON for each reading.
import { setImmediate } from 'node:timers/promises';
import { startHeadless } from '../../dist/hosts/headless/index.js';
import { RandomPlay } from '../../dist/tools/check/random-play.js';
import { audioFeature } from '../../dist/view.js';
import { loadProject } from '../../dist/vite.js';
import { READINGS } from './growth.js';

/** Random players keep to a few commands, so new ones take over the same game now and then. */
const TICKS_A_TEMPERAMENT = 2000;
const TICKS_A_FRAME = 10;

const { folder, ticks, cpuSeconds, commandGap, seed } = JSON.parse(process.argv[2]);

function cpuSecondsUsed() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function kilobytesHeld() {
  // Buffers are freed between two collections.
  globalThis.gc();
  await setImmediate();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return Math.round((heapUsed + external) / 1000);
}

const project = await loadProject(folder, { view: true });
const handle = await startHeadless(project, { seed, view: { width: 320, height: 180 } });
const { game } = handle;
let players;
let lastCommand = -Infinity;
// A handle scripts one action at a time, and these players give a tick's whole input.
game.stepLive = () => {
  if (game.tick % TICKS_A_TEMPERAMENT === 0) players = new RandomPlay(project, `${seed} ${game.tick}`);
  const input = players.next(game.simulation);
  if (game.tick - lastCommand < commandGap) return game.advance({ ...input, commands: [] });
  if (input.commands.length > 0) lastCommand = game.tick;
  return game.advance(input);
};

/** A headless game lists its last 4,096 sounds, for tests. That list fills slowly enough to pass for a leak. */
const played = handle.display.presenter.world.services.get(audioFeature)?.recording.played ?? [];
const began = cpuSecondsUsed();
let done = 0;
for (let readings = 0; done < 1;) {
  game.step(TICKS_A_FRAME - 1);
  await handle.play();
  await setImmediate();
  const seconds = cpuSecondsUsed() - began;
  done = Math.max(game.tick / ticks, cpuSeconds ? seconds / cpuSeconds : 0);
  if (Math.floor(done * READINGS) === readings) continue;
  readings = Math.floor(done * READINGS);
  played.length = 0;
  const entities = game.world.storage.entities.count;
  console.log(JSON.stringify({ tick: game.tick, seconds, entities, kilobytes: await kilobytesHeld() }));
}
handle.dispose();
