import fc from 'fast-check';

const values = fc.tuple(fc.constantFrom(-1, 0, 1), fc.constantFrom(-1, 0, 0.5), fc.constantFrom(0, 3, 1, 4));
const player = fc.nat(2);
const rarely = (arbitrary) =>
  fc.oneof({ arbitrary: fc.constant([]), weight: 12 }, { arbitrary: fc.tuple(arbitrary), weight: 1 });

/** Ticks of input for the racing game. */
export const racingInputs = (minLength, maxLength) =>
  fc.array(
    fc.record({
      actions: fc.array(fc.option(values), { maxLength: 3 }),
      joins: rarely(player),
      leaves: rarely(player),
      commands: rarely(
        fc.record({ name: fc.constant('setPaused'), player, args: fc.record({ paused: fc.nat(1) }) }),
      ),
    }),
    { minLength, maxLength, size: 'max' },
  );
