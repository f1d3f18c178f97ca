import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createLog } from '../../../src/core/log/index.ts';
import { bot, joinGame, runBots, startHeadless } from '../../../src/hosts/headless/index.ts';
import { GameLobby } from '../../../src/hosts/online/index.ts';
import { Client, JoinError, Room, compatibilityOf } from '../../../src/net/connection/index.ts';
import { ConditionedLink, memoryLink } from '../../../src/net/transport/index.ts';
import { MemoryClock } from '../../../src/platform/clock/memory.ts';
import { contentOf, OnlineGame } from '../../../src/runtime/game/index.ts';
import { AssetLibrary } from '../../../src/runtime/loading/index.ts';
import { openLobby } from '../../../src/view.ts';
import { Board, Controls, Load, Pawn, pawns, Rang, Sign, Silence, xOf } from './pawns.ts';

const log = createLog({ level: 'silent', sink: { write() {} } });

/** One room, and the way to it, on virtual time. */
function arena(start?) {
  const project = pawns(start);
  const clock = new MemoryClock();
  let tokens = 0;
  const room = new Room(project, {
    secret: () => `secret-${++tokens}`,
    content: contentOf(project),
    graceMs: 5000,
  });
  const links = [];
  const state = { reachable: true };
  const network = {
    Client,
    ConditionedLink,
    clock,
    async joinServer(_, game, { token, spectate }) {
      if (!state.reachable) throw new JoinError('unreachable', 'No answer.');
      const answer = room.reserve({ compatibility: compatibilityOf(game), token, spectate }, clock.now());
      if (!answer.ok) throw new JoinError(answer.reason, answer.message);
      const pair = memoryLink({ delay: 40 });
      pair.advance(clock.now());
      links.push(pair);
      room.attach(answer.seat, pair.server, clock.now());
      return { welcome: answer.welcome, link: pair.client, room: { code: 'ABCD' } };
    },
  };
  async function pass(ms, each = () => {}) {
    for (let left = Math.ceil(ms * 0.06); left > 0; left--) {
      await new Promise(setImmediate);
      clock.advance(1000 / 60);
      for (const pair of links) pair.advance(clock.now());
      room.tick(clock.now());
      each();
    }
  }
  async function settle(promise) {
    const outcome = { done: false };
    void Promise.allSettled([promise]).then(() => (outcome.done = true));
    while (!outcome.done) await pass(1);
    return promise;
  }
  async function join(options) {
    const game = await settle(joinGame(project, { server: 'http://pawns.test/', network, log, ...options }));
    onTestFinished(() => game.dispose());
    return game;
  }
  /** A game that nothing gives frames to. */
  function bare(venue) {
    const game = new OnlineGame(project);
    const quiet = { log, network: async () => network, onSwitch() {}, onFailure: expect.unreachable };
    return { game, lobby: new GameLobby(game, { server: 'http://pawns.test/', ...quiet, ...venue }) };
  }
  const { world } = room.simulation;
  return { project, network, clock, room, world, links, state, pass, settle, join, bare };
}

// Or virtual time would race ahead while the view's modules load.
beforeAll(async () => (await startHeadless(pawns(), { view: true })).dispose(), 60_000);

describe('the view', () => {
  test('starts on the room’s world, and its controls and commands are the seat’s', async () => {
    const starts = [];
    const { join, pass, world } = arena((frame) => starts.push([frame.player, frame.game.count([Pawn])]));
    await join();
    const game = await join({ view: true });
    expect(starts).toEqual([[1, 2]]);
    const frame = game.display.presenter.world;
    expect(frame.online).toMatchObject({ room: 'ABCD', invitation: 'http://pawns.test/?room=ABCD' });
    frame.controls.set('move', { x: 1, y: 0 });
    frame.send(Sign);
    await pass(500);
    expect([xOf(world, 0), xOf(world, 1) > 10, world.get(Board).lastSender]).toEqual([0, true, 1]);
    expect(() => frame.send(Sign, {}, { player: 5 })).toThrow('online-unsupported');
  });

  test('hears an event once, and hears with the same stamp when one didn’t happen', async () => {
    const [heard, cancelled] = [[], []];
    const { join, pass, settle } = arena((frame) => {
      frame.subscribe(Rang, (_, stamp) => heard.push(stamp));
      frame.onCancelled(Rang, (_, stamp) => cancelled.push(stamp));
    });
    const game = await join({ view: true });
    await pass(1000);
    game.input.press('ring');
    await pass(1500);
    expect([heard.length, cancelled]).toEqual([1, []]);
    await settle(game.send(Silence));
    game.input.press('ring');
    await pass(1500);
    expect([heard.length, cancelled]).toEqual([2, [heard[1]]]);
  });

  test('starts again on leaving and on joining from its menu, and a refusal changes nothing', async () => {
    const frames = [];
    const { join, pass, settle, room } = arena((frame) => frames.push(frame));
    const game = await join({ view: true });
    frames[0].online.leave();
    await pass(300);
    expect([frames[0].signal.aborted, frames[1].online, room.simulation.players]).toEqual([
      true,
      undefined,
      [],
    ]);

    await join();
    await join();
    const refusal = { code: 'join-refused', reason: 'room-full' };
    await expect(settle(openLobby(frames[1]).join())).rejects.toMatchObject(refusal);
    expect(frames).toHaveLength(2);
    await settle(openLobby(frames[1]).join({ spectate: true }));
    expect([frames[2].player, game.online.status, game.world.count([Pawn])]).toEqual([null, 'playing', 2]);
  });
});

test('pausing rests the controls while the match goes on, and what can’t work says so', async () => {
  const { join, pass, world } = arena();
  const game = await join({ view: true });
  const frame = game.display.presenter.world;
  frame.paused = true;
  game.input.hold('move', { x: 1, y: 0 });
  const { turns } = game.world.get(Board);
  await pass(500);
  expect([xOf(world, 0), game.world.get(Board).turns > turns + 15]).toEqual([0, true]);
  for (const act of ['snapshot', 'restore', 'record', 'join', 'leave'])
    expect(() => game[act](1), act).toThrow('online-unsupported');
});

test('a broken link stops the world, and is mended in the same seat, until the seat has lapsed', async () => {
  const { join, pass, links, state, world } = arena();
  await join();
  const game = await join();
  const statuses = [];
  game.online.onStatus((status) => statuses.push(status));
  game.input.hold('move', { x: 1, y: 0 });
  await pass(300);
  state.reachable = false;
  links.at(-1).server.close('connection-lost');
  await pass(200);
  const [{ tick }, x] = [game, xOf(world, 1)];
  await pass(1000);
  expect(game.tick).toBe(tick);
  state.reachable = true;
  await pass(3800);
  expect([statuses, game.online.player, xOf(world, 1) > x + 20]).toEqual([
    ['reconnecting', 'playing'],
    1,
    true,
  ]);

  state.reachable = false;
  links.at(-1).server.close('connection-lost');
  await pass(8500);
  expect(game.online).toMatchObject({ status: 'lost', problem: { reason: 'unreachable' } });
});

test('a join over a link that carries nothing is given up', async () => {
  await expect(arena().join({ conditions: { loss: 1 } })).rejects.toMatchObject({ code: 'join-refused' });
});

test('a room that closes says so, and nothing tries to go back', async () => {
  const { join, pass, links, room } = arena();
  const game = await join();
  room.close();
  await pass(500);
  expect([game.online.status, game.online.problem.reason, links.length]).toEqual(['lost', 'room-closed', 1]);
});

test('a kept seat is taken up again, and one that has lapsed gives way to a new one', async () => {
  const { bare, settle, join } = arena();
  await join();
  const { seat } = await settle(bare().lobby.join());
  const again = await settle(bare({ takeSeat: () => seat }).lobby.join({ room: 'ABCD' }));
  expect(again.player).toBe(1);
  again.close();
  await settle(join({ spectate: true }));
  const fresh = await settle(bare({ takeSeat: () => seat }).lobby.join());
  expect([fresh.status, fresh.seat.token === seat.token]).toEqual(['playing', false]);
});

test('a hidden tab, with no frames and no timers, goes on processing messages and keeps its seat', async () => {
  const { bare, settle, pass, clock, network, links, world } = arena();
  network.clock = { now: () => clock.now(), after: () => () => {} };
  const { game, lobby } = bare();
  const session = await settle(lobby.join());
  await pass(15_000);
  expect([session.status, links.length, game.tick < 60]).toEqual(['playing', 1, true]);
  await pass(100, () => game.frame(clock.now()));
  expect(world.get(Board).turns - game.world.get(Board).turns).toBeLessThan(30);
});

test('ticks wait for a bundle that the server has loaded, and leaving frees it', async () => {
  const { bare, settle, pass, clock } = arena();
  const [arrival, freed] = [{}, []];
  const read = () => new Promise((resolve) => (arrival.resolve = resolve));
  const { game, lobby } = bare({ library: () => library });
  const library = new AssetLibrary(
    game.simulation.content,
    { map: 'map' },
    { read, free: (value) => freed.push(value) },
  );
  const session = await settle(lobby.join());
  const frames = (ms) => pass(ms, () => game.frame(clock.now()));
  game.send(Load, {}, 0, () => {});
  await frames(2000);
  const { tick } = game;
  await frames(1500);
  expect([game.tick, session.loading?.done, session.status]).toEqual([tick, false, 'playing']);
  arrival.resolve('1');
  await frames(500);
  expect([game.tick > tick + 60, session.loading]).toEqual([true, undefined]);
  session.leave();
  await frames(1);
  expect([game.online, freed]).toEqual([undefined, ['1']]);
});

describe('bots', () => {
  const options = { server: 'http://pawns.test/', log, seconds: 1 };

  test('play by the game’s brain, and those with no seat are counted out', async () => {
    const { project, network, settle, world } = arena();
    let furthest = 0;
    const walker = bot(Controls, ({ player }) => (_, input) => {
      input.hold('move', { x: 1, y: 0 });
      furthest = Math.max(furthest, xOf(world, player));
    });
    const conditions = { delay: 30, loss: 0.1 };
    const result = await settle(runBots(project, { ...options, network, count: 3, bot: walker, conditions }));
    expect(result).toMatchObject({ joined: 2, converged: 2, problems: [expect.stringMatching(/seat|full/)] });
    expect([furthest > 30, result.bytesPerSecond > 100]).toEqual([true, true]);
  });

  test('stop one by one when a brain throws', async () => {
    const { project, network, settle } = arena();
    const frail = bot(Controls, ({ player }) => (player === 0 ? () => {} : expect.unreachable('Fainted')));
    const result = await settle(runBots(project, { ...options, network, count: 2, bot: frail }));
    expect(result).toMatchObject({ joined: 2, converged: 1, problems: [expect.stringContaining('Fainted')] });
  });

  test('have not converged if the server’s news doesn’t reach them', async () => {
    const { project, network, settle, clock, links } = arena();
    clock.after(1400, () => links[0].set({ loss: 1 }));
    expect(await settle(runBots(project, { ...options, network, count: 1 }))).toMatchObject({
      joined: 1,
      converged: 0,
    });
  });
});
