import { expect, onTestFinished, test, vi } from 'vitest';
import { World } from '../../../src/core/ecs/index.ts';
import { integer, resource, rules, system, tag } from '../../../src/index.ts';
import { findOutsideState } from '../../../src/tools/check/outside-state.ts';

const Rock = tag('Rock');
const Count = resource('Count', { value: integer() });

/** Each load has a counter of its own, as a module would. */
function loaderOf({ leaks }) {
  return async () => {
    let count = 0;
    const idle = Array.from({ length: 100 }, (_, i) => system(`idle${i}`, () => {}));
    const counting = system('count', (tick) => void (tick.write(Count).value = leaks ? count++ : 1));
    const start = (tick) => {
      for (let i = 0; i < 1500; i++) tick.spawn(Rock);
    };
    return {
      rules: rules({ start, systems: [...idle, counting] }),
      tickRate: 60,
      manifest: { assets: {} },
      data: {},
    };
  };
}

test('a large world is hashed after each tick, and not after each of its systems', async () => {
  const hash = vi.spyOn(World.prototype, 'hash');
  onTestFinished(() => hash.mockRestore());
  const { ticks, disagreements } = await findOutsideState(loaderOf({ leaks: false }), { ticks: 2 });
  expect(disagreements).toEqual([]);
  expect(hash.mock.calls.length).toBeLessThan(10 * ticks);
});

test('the system at fault is found in a large world too', async () => {
  const { disagreements } = await findOutsideState(loaderOf({ leaks: true }), { ticks: 1 });
  expect(disagreements).toMatchObject([{ system: 'count', field: 'Count.value' }]);
});
