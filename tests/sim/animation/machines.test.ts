import { DEVELOPMENT } from '#mode';
import { expect, test } from 'vitest';
import * as tw from 'tickwright';
import { AnimationLayer, boolean, number, Sprite, StateEntered, stateMachine, trigger } from 'tickwright';
import { carryWorld } from '../../../src/sim/save/index.ts';
import { Simulation } from '../../../src/sim/simulation/index.ts';
import { thrownBy } from '../../support/errors.ts';
import { GAIT, hero, mixIn, theatre } from './puppet.ts';

const MOVES = {
  parameters: { pace: number(), haste: number(1), alive: boolean(true), wave: trigger(), hurt: trigger() },
  states: {
    move: { clip: GAIT, x: 'pace' },
    wave: { clip: 'Wave', loop: false, speed: 'haste' },
    reel: { clip: 'Turn' },
    dead: { clip: 'Pose' },
  },
  transitions: [
    { to: 'dead', when: ({ alive }) => !alive, fade: 0 },
    { to: 'reel', except: 'dead', on: 'hurt', fade: 0 },
    { from: 'move', to: 'wave', on: 'wave', fade: 0.4 },
    { from: ['wave', 'reel'], to: 'move', atEnd: true },
    { from: 'dead', to: 'move', after: 0.5, when: ({ alive }) => alive },
  ],
};

function moving(fields, definition = MOVES) {
  const Moves = stateMachine('Moves', definition);
  const game = theatre({ tickRate: 10 });
  const actor = game.spawn(Moves(fields));
  const set = (values) => Object.assign(game.world.write(actor, Moves), values);
  /** The first letter of the state after each tick. */
  const states = (ticks) =>
    Array.from({ length: ticks }, () => (game.step(), game.world.get(actor, Moves).state[0])).join('');
  return { ...game, Moves, actor, set, states };
}

test('a machine starts in its first state, or the one given, and feeds it its parameters', () => {
  const { actor, spawn, Moves, set, step, shown } = moving({ pace: 1 });
  const other = spawn(Moves({ state: 'wave', haste: 3 }));
  step();
  expect([shown(actor), shown(other)]).toEqual([[['Walk', 0.1, 1]], [['Wave', 0.3, 1]]]);
  set({ pace: 4 });
  step();
  expect(shown(actor)).toEqual([['Run', 0.15, 1]]);
});

test('a trigger fades to a state, which leaves at its end and says so', () => {
  const { actor, set, states, shown, events } = moving({ haste: 2 });
  states(1);
  set({ wave: true });
  expect([states(1), shown(actor).flat()]).toEqual(['w', ['Idle', 0.2, 0.75, 'Wave', 0.2, 0.25]]);
  expect(states(7)).toBe('wwwwmmm');
  expect(events.filter(({ kind }) => kind === StateEntered).map(({ data }) => data)).toEqual([
    { entity: actor, machine: 'Moves', state: 'move', from: '' },
    { entity: actor, machine: 'Moves', state: 'wave', from: 'move' },
    { entity: actor, machine: 'Moves', state: 'move', from: 'wave' },
  ]);
});

test('a trigger that nothing takes is forgotten, but one given at the spawn is not', () => {
  const { set, states } = moving({ hurt: true });
  expect(states(2)).toBe('mr');
  set({ wave: true });
  expect(states(12)).toBe('rrrrrrrrrmmm');
});

test('from any state, a trigger starts its own state again, and a condition does not', () => {
  const { actor, set, states, shown, events } = moving({ state: 'reel' });
  states(4);
  set({ hurt: true });
  expect([states(1), shown(actor)]).toEqual(['r', [['Turn', 0.1, 1]]]);
  set({ alive: false, hurt: true });
  expect(states(2)).toBe('dd');
  set({ alive: true, hurt: true });
  expect(states(5)).toBe('dddmm');
  expect(events.map(({ data }) => data.state)).toEqual(['reel', 'reel', 'dead', 'move']);
});

test('writing the state enters it, and states that loop one clip carry it on', () => {
  const states = {
    stroll: { clip: 'Walk' },
    hurry: { clip: 'Walk', speed: 2 },
    stop: { clip: 'Walk', loop: false },
  };
  const { actor, set, step, shown } = moving({}, { states });
  step(3);
  set({ state: 'hurry' });
  step();
  expect(shown(actor)).toEqual([['Walk', 0.5, 1]]);
  set({ state: 'stop' });
  step(2);
  expect(shown(actor)).toEqual([['Walk', 0.2, 1]]);
});

test('a state that loops starts afresh after one that played the same clip once', () => {
  const states = { once: { clip: 'Walk', loop: false }, ever: { clip: 'Walk' } };
  const { actor, set, step, shown } = moving({}, { states });
  step(3);
  set({ state: 'ever' });
  step(12);
  expect(shown(actor)).toEqual([['Walk', 0.2, 1]]);
});

test('machines drive layers and sprites, and entities with nothing to play', () => {
  const acting = (name, rest, act) =>
    stateMachine(name, {
      parameters: { go: trigger() },
      states: { rest, act },
      transitions: [
        { to: 'act', on: 'go' },
        { to: 'rest', atEnd: true, from: 'act' },
      ],
    });
  const Arms = acting('Arms', {}, { clip: 'Wave', loop: false });
  const Flat = acting('Flat', { clip: { from: 4, to: 5 } }, { clip: 'run', loop: false });
  const Bare = acting('Bare', {}, {});
  const { world, spawn, step, shown } = theatre({ tickRate: 10 });
  const actor = spawn();
  world.spawn(tw.childOf(actor), AnimationLayer, Arms({ go: true }));
  const sprite = world.spawn(Sprite({ image: hero }), Flat({ go: true }));
  const bare = world.spawn(Bare({ go: true }));
  const frames = Array.from({ length: 7 }, () => (step(), world.get(sprite, Sprite).frame));
  expect([frames.join(''), world.get(bare, Bare).state]).toEqual(['4123454', 'act']);
  expect(shown(actor)).toEqual([['Wave', 0.6, 1]]);
  step(6);
  expect(shown(actor)).toEqual([]);
});

test('an edit that reorders the states and changes a clip carries the running game with it', () => {
  const { simulation, actor, step } = moving({ state: 'reel' });
  step(3);
  stateMachine('Moves', { states: { fly: {}, reel: { clip: 'Idle' } } });
  const edited = tw.rules({ systems: [tw.animate] });
  const { snapshot } = carryWorld(simulation.world, simulation.rules, edited);
  const next = new Simulation(edited, snapshot, { content: simulation.content, tickRate: 10 });
  next.step();
  expect(mixIn(next, actor, 0).map(({ name, weight }) => [name, weight])).toEqual([
    ['Turn', 0.5],
    ['Idle', 0.5],
  ]);
});

test.skipIf(!DEVELOPMENT).for([
  [
    { transitions: [{ to: 'waev', atEnd: true }] },
    'Moves.transitions[0]: no state "waev". Did you mean "wave"?',
  ],
  [{ transitions: [{ from: ['move', 'ded'], to: 'wave', after: 1 }] }, '"dead"? [state-unknown]'],
  [{ transitions: [{ to: 'wave', on: 'hrut' }] }, '"hurt"? [trigger-unknown]'],
  [{ transitions: [{ to: 'wave', on: 'alive' }] }, '[trigger-unknown]'],
  [{ transitions: [{ to: 'wave' }] }, 'it has no condition'],
  [{ transitions: [{ to: 'wave', atend: true }] }, '"atEnd"? [field-unknown]'],
  [{ transitions: [{ to: 'wave', atEnd: true, fade: NaN }] }, 'its fade is NaN'],
  [{ states: { move: { x: 'pcae' } }, transitions: [] }, '"pace"? [parameter-unknown]'],
  [{ states: { move: 'Walk' } }, 'Moves.states.move: expected an object'],
  [{ states: {} }, 'there are none'],
  [{ parameters: { state: number() } }, 'has its own "state"'],
])('the declaration %j is refused', ([changes, text]) => {
  expect(thrownBy(() => stateMachine('Moves', { ...MOVES, ...changes })).message).toContain(text);
});
