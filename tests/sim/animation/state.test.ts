import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Animator, play } from 'tickwright';
import { SaveFile, writeSave } from '../../../src/sim/save/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { contentWith, GAIT, mixIn, theatre } from './puppet.ts';
import { troupe } from './troupe.ts';

const project = { id: 'troupe', tickRate: 60, rules: troupe };
const begin = (from, content = contentWith()) => new Simulation(troupe, from, { content });
const pictureOf = (simulation) => simulation.world.all([Animator]).map((one) => mixIn(simulation, one, 0.4));

function expectSameTick(original, other) {
  expect(other.step().events).toEqual(original.step().events);
  expect(other.world.diff(original.world)).toBeUndefined();
  expect(pictureOf(other)).toEqual(pictureOf(original));
}

test('a game that runs ahead and is restored at every tick equals one that never stops', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const [original, rewound] = [0, 1].map(() => begin(originOf(troupe, { seed })));
      for (let tick = 0; tick < 40; tick++) {
        const snapshot = rewound.snapshot();
        rewound.step();
        rewound.restore(snapshot);
        expectSameTick(original, rewound);
      }
    }),
    { seed: 1, numRuns: 4 },
  );
});

test('a save continues exactly, with content that is read afresh', () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(30), (seed, ticks) => {
      const original = begin(originOf(troupe, { seed }));
      for (let tick = 0; tick < ticks; tick++) original.step();
      const bytes = writeSave(original.world, project, { tick: ticks, time: 0, summary: null });
      const { snapshot, adjustments } = new SaveFile(bytes, project, 'The save').revive();
      const loaded = begin(snapshot);
      expect([adjustments, pictureOf(loaded)]).toEqual([[], pictureOf(original)]);
      for (let tick = 0; tick < 10; tick++) expectSameTick(original, loaded);
      expect(loaded.hash()).toBe(original.hash());
    }),
    { seed: 2, numRuns: 6 },
  );
});

test('steady playback, and the middle of a fade, write no list', () => {
  const { world, spawn, step } = theatre();
  const actor = spawn(Animator({ clip: 'Walk' }));
  const lists = () => {
    const { blend, last } = world.get(actor, Animator);
    return [blend, last.fading, last.layers];
  };
  step();
  play(world, actor, GAIT, { fade: 1, x: 2 });
  step();
  const before = lists();
  play(world, actor, GAIT, { x: 3 });
  step(5);
  lists().forEach((list, i) => expect(list).toBe(before[i]));
});
