import { expect, test } from 'vitest';
import { animate, Animator, group, rules, Sprite, SpriteAnimator, stage } from 'tickwright';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { contentWith, hero, puppet, rounded } from './puppet.ts';

function begin(systems) {
  const start = (tick) => {
    tick.spawn(puppet, Animator({ clip: 'Walk' }));
    tick.spawn(Sprite({ image: hero }), SpriteAnimator({ clip: 'back' }));
  };
  const game = rules({ start, systems });
  const simulation = new Simulation(game, originOf(game), { content: contentWith(), tickRate: 10 });
  const one = (kind) => simulation.world.get(simulation.world.one([kind]), kind);
  return { simulation, shown: () => [rounded(one(Animator).time), one(Sprite).frame] };
}

test.for([
  ['is not listed', []],
  ['is listed', [animate]],
  ['is in a stage and a group', stage('early', group('play', [animate]))],
])('the start is posed, and each tick advances once, where animate %s', ([, systems]) => {
  const { simulation, shown } = begin(systems);
  expect(shown()).toEqual([0, 3]);
  simulation.step();
  simulation.step();
  expect(shown()).toEqual([0.2, 2]);
});

test('it does not run by itself while its group is paused', () => {
  const { simulation, shown } = begin(group('play', [animate]));
  simulation.world.pause('play');
  simulation.step();
  expect(shown()).toEqual([0, 3]);
});
