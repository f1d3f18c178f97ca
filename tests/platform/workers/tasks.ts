import { fail } from '../../../src/core/errors/index.ts';
import { Transferring } from '../../../src/platform/workers/index.ts';

const never = () => new Promise(() => {});
let kept;

export const tasks = {
  double: (n) => n * 2,
  reverse: (bytes) => new Transferring((kept = bytes.reverse()), [bytes.buffer]),
  keptLength: () => kept.length,
  mistake: () => fail('too-salty', 'It is too salty.', 'Add water.'),
  fault: () => null.length,
  unclonable: () => () => 1,
  wait: never,
  spin() {
    for (;;);
  },
  crash: () => (setTimeout(() => null.length), never()),
  strayRejection: () => (void Promise.reject(new Error('stray')), never()),
  quit: () => (globalThis.process ? process.exit(3) : self.close(), never()),
};
