import { Random } from '../../../src/core/math/index.ts';
import { simulateOnline } from '../../../src/tools/testing/index.ts';
import { courierOf, courierRules } from './courier.ts';

const game = courierRules();

/** Has two clients play at random under some conditions, and reports what they did beside what the server ran. */
export async function playAtRandom(conditions, { settling = 240, ticks = 480 } = {}) {
  const { drift = 0, seed } = conditions;
  const match = await simulateOnline(game, { ...conditions, clients: [{ drift }, { drift: -drift }] });
  const random = new Random(seed);
  const done = match.clients.map((client) => {
    const tally = { presses: 0, releases: 0, turned: 0, said: '' };
    const script = client.input;
    client.input = {
      sample() {
        const values = script.sample();
        const { fire, look, say } = game.actions.read(values);
        tally.presses += +fire.pressed;
        tally.releases += +fire.released;
        tally.turned += look.x;
        tally.said += say;
        return values;
      },
    };
    return tally;
  });
  const play = (count) => {
    for (let i = 0; i < count; i++) {
      for (const client of match.clients) {
        if (random.chance(0.1)) client.hold('move', random.inCircle());
        if (random.chance(0.2)) client.press('fire');
        if (random.chance(0.02)) client.set('say', random.pick(['a', 'é', '😀']));
        client.set('look', { x: random.integer(-30, 30), y: 0 });
      }
      match.step();
    }
  };
  play(settling);
  const before = match.server.stats;
  const sets = () => match.clients.reduce((sum, { stats }) => sum + stats.clockSets, 0);
  const setsBefore = sets();
  play(ticks);
  const after = match.server.stats;
  const clockSets = sets() - setsBefore;
  const leads = match.clients.map(({ stats }) => stats.leadTicks);
  for (const client of match.clients) client.release('move');
  match.settle().step(30);
  return {
    match,
    done,
    leads,
    clockSets,
    starving: (after.starved - before.starved) / (after.inputs - before.inputs),
    ran: match.clients.map(({ player }) => courierOf(match.server, player)),
    shown: match.clients.map((client) => courierOf(client, client.player)),
  };
}
