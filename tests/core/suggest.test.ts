import { expect, test } from 'vitest';
import { suggest } from '../../src/core/errors/index.ts';

test('a list that must be cut short starts with the likeliest names', () => {
  const known = [...Array.from({ length: 20 }, (_, i) => `Attack_${i}`), 'Running_Strafe', 'Running_A'];
  expect(suggest('Run', known)).toMatch(/^Use one of "Running_A", "Running_Strafe", .*…$/);
});
