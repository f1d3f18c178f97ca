// A whole client costs more than its share of the server does, so one spare core couldn't run a crowd of them.
// These keep the real link, acknowledgements, clock and inputs, and only skip decoding and predicting the world.
// Importing this file blinds every client in the process.
import { EventInbox } from '../../../dist/net/connection/event-inbox.js';
import { Client } from '../../../dist/net/connection/client.js';
import { joinServer } from '../../../dist/net/connection/lobby.js';
import { Predictor } from '../../../dist/net/prediction/predictor.js';
import { Replica } from '../../../dist/net/replication/replica.js';
import { dial } from '../../../dist/net/transport/node/dial.js';
import { Random } from '../../../dist/core/math/random.js';
import { ScriptedActions } from '../../../dist/sim/input/scripted.js';

/** In ticks, as at a round trip of about 60 ms, so that the server rewinds every shot. */
const BEHIND = 7.5;

Predictor.prototype.step = (tick) => ({ tick, events: [], cancelled: [], behind: BEHIND });
Object.assign(Replica.prototype, { read: () => true, receive() {} });
Object.defineProperty(Replica.prototype, 'complete', { get: () => true, set() {} });
Object.assign(EventInbox.prototype, { receive() {}, expect() {} });

/** Joins a player who never stops running and turning, and shoots for half of the time. Returns its frame. */
export async function joinBlind(project, url, seed) {
  const { welcome, link } = await joinServer(url, project, { dial });
  const client = new Client(project, welcome, link, performance.now());
  const [random, input] = [new Random(seed), new ScriptedActions(project.rules.actions)];
  let [yaw, turn] = [random.range(-3, 3), 0.02];

  function play() {
    if (random.chance(0.03)) {
      turn = random.range(-0.05, 0.05);
      input.hold('move', random.direction2());
      input.hold('fire', random.chance(0.5));
    }
    if (random.chance(0.01)) input.press('jump');
    if (random.chance(0.003)) input.press('launch');
    yaw += turn;
    input.hold('look', { x: yaw, y: 0.1 * Math.sin(yaw * 3) });
    return input.sample();
  }

  return (nowMs) => {
    for (let due = client.ticksDue(nowMs); due > 0; due--) client.step(play());
  };
}
