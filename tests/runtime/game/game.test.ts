import { describe, expect, it } from 'vitest';
import { event, playbackOf, rules } from '../../../src/index.ts';
import { Game } from '../../../src/runtime/game/index.ts';
import { ActionMap, Devices } from '../../../src/view/devices/index.ts';
import { codeOf } from '../../support/errors.ts';
import { Bullet, Controls, racingProject, Score, SetPaused, Ship, Spent } from '../../support/racing-game.ts';

function firing() {
  const game = new Game(racingProject, { seed: 2 });
  game.actions = { sample: () => [[0, 0, game.tick % 10 ? 0 : 3]] };
  return game;
}

describe('a game', () => {
  it('shows its view the last tick of each frame, then the fraction beyond it', () => {
    const [game, calls] = [new Game(racingProject), []];
    const note = (name) => () => calls.push(`${name} ${game.tick}`);
    game.view = {
      beforeTick: note('before'),
      cut: note('cut'),
      frame: (alpha) => calls.push(alpha.toFixed(2)),
    };
    const start = game.simulation.snapshot();
    for (const time of [0, 50, 54]) game.frame(time);
    game.restore(start);
    expect(calls).toEqual(['0.50', 'before 2', '0.50', '0.74', 'cut 0']);
  });

  it('starts over as a fresh game would, with its players, and without the commands that waited', () => {
    const Began = event('Began', {});
    const greeting = rules({ start: (tick) => tick.emit(Began), commands: [SetPaused] });
    const project = { ...racingProject, rules: greeting };
    const [game, heard] = [new Game(project, { seed: 1, players: [0, 2] }), []];
    game.subscribe(Began, (_, { tick }) => heard.push(tick));
    game.step(3);
    game.send(SetPaused, { paused: 1 }, 0, ({ reason }) => heard.push(reason));
    game.startOver({ seed: 5 });
    const fresh = new Game(project, { seed: 5, players: [0, 2] });
    for (const each of [game, fresh]) each.step(2);
    expect(heard).toEqual([0, 'game-stopped', 0]);
    expect(game.simulation.hash()).toBe(fresh.simulation.hash());
  });

  it('gives each press to exactly one tick, whether a frame runs none or several', () => {
    const [game, devices] = [new Game(racingProject), new Devices()];
    const controls = new ActionMap(Controls, devices, () => {});
    game.actions = { sample: (players) => players.map((player) => controls.sample(player)) };
    game.frame(0);
    devices.keyboard.feedDown({ code: 'Space' });
    for (const time of [1, 2, 70, 140]) {
      devices.beginFrame();
      game.frame(time);
    }
    expect([game.tick, game.world.get(game.world.one([Ship]), Ship).log]).toEqual([8, ['fired at 1']]);
  });

  it('holds ticks and commands while paused, and owes nothing on resuming', () => {
    const [game, outcomes] = [new Game(racingProject), []];
    game.paused = true;
    game.send(SetPaused, { paused: 0 }, 0, (outcome) => outcomes.push(outcome.reason));
    for (const time of [0, 400, 800]) game.frame(time);
    expect([game.tick, outcomes]).toEqual([0, []]);
    game.paused = false;
    game.frame(817);
    expect([game.tick, outcomes]).toEqual([1, ['no-change']]);
  });

  it('lets players join and leave at the next tick, and samples only those who are there', () => {
    const [game, sampled] = [new Game(racingProject), []];
    game.actions = { sample: (players) => (sampled.push(players), []) };
    game.setPresent(3, true);
    game.setPresent(0, false);
    game.step(2);
    expect([sampled, game.world.get(game.world.one([Ship]), Ship).player]).toEqual([[[3], [3]], 3]);
  });

  it('tells a subscriber of each event once, though a rewind runs its tick again', () => {
    const [game, heard] = [firing(), []];
    const stop = game.subscribe(Spent, (_, { key }) => heard.push(key));
    const start = game.simulation.snapshot();
    game.step(100);
    const once = [...heard];
    game.restore(start);
    game.step(100);
    stop();
    game.step(100);
    expect(once.length).toBeGreaterThan(5);
    expect(heard).toEqual(once);
  });

  it('tells a subscriber of what starting emitted', () => {
    const [Began, heard] = [event('Began'), []];
    const game = new Game({ ...racingProject, rules: rules({ start: (tick) => tick.emit(Began) }) });
    game.subscribe(Began, (_, { tick }) => heard.push(tick));
    game.step(2);
    expect(heard).toEqual([0]);
  });

  it('tells a subscriber of a derived value at once, then only when it changes, as a copy', () => {
    const [game, scores] = [firing(), []];
    game.subscribe(
      (world) => world.get(Score),
      (score) => scores.push(score),
    );
    for (let i = 0; i < 60; i++) game.step();
    expect(scores.length).toBeGreaterThan(2);
    expect(new Set(scores.map(({ points }) => points)).size).toBe(scores.length);
    expect(scores.map(({ spent }) => spent.length)).toEqual(scores.map(({ points }) => points));
  });

  it('records from its seed when it can, and from its state when it was changed by hand', () => {
    for (const meddle of [false, true]) {
      const game = firing();
      if (meddle) game.simulation.world.spawn(Bullet({ life: 5 }));
      const recording = game.record();
      game.step(40);
      const again = new Game(racingProject, { playback: playbackOf(racingProject, recording.replay()) });
      again.step(1000);
      expect(['state' in recording.replay().start, again.tick, again.simulation.hash()]).toEqual([
        meddle,
        40,
        game.simulation.hash(),
      ]);
      expect(codeOf(() => again.send(SetPaused, {}, 0, () => {}))).toBe('replay-playing');
    }
  });
});
