// Plays the arena's bots in a room until each has run enough ticks over one kind of link, and prints their audits.
// `tickwright bots` plays for a time, which on a busy machine may end before datagrams have opened.
import { Random } from 'tickwright';
import { joinGame } from 'tickwright/headless';
import { loadProject } from '../../dist/tools/build/load/load-project.js';

const TICKS = 90;
const [sample, server, link, count] = process.argv.slice(2);
const project = await loadProject(sample, { companion: 'bots/index.ts' });
const room = new URL(server).searchParams.get('room');

async function play(seed) {
  const game = await joinGame(project, { server, room, datagrams: link === 'datagram' });
  const { online } = game;
  const think = project.companion.wake({ player: online.player, random: new Random(seed), game });
  let ticks = 0;
  await new Promise((resolve) => {
    game.beforeTick = () => {
      think(game.world, game.input);
      if (online.stats.link === link && ++ticks === TICKS) resolve();
    };
  });
  const audit = await online.audit();
  game.dispose();
  return audit;
}

console.log(
  JSON.stringify(await Promise.all(Array.from({ length: Number(count) }, (_, seed) => play(seed)))),
);
