import { expect, test } from 'vitest';
import { cookBank } from '../../../../src/tools/cook/media/bank.ts';

function cook(bank) {
  const bytes = Buffer.from(JSON.stringify(bank));
  return cookBank({ path: 'content/a.bank.json', bytes, assetsOf: () => ['hit'], report() {} });
}

test('a bank may give its version, and a cue one pitch', async () => {
  const { cues } = await cook({ version: 1, cues: { hit: { variations: ['hit'], pitch: 1.2 } } });
  expect(cues.hit.pitch).toEqual({ min: 1.2, max: 1.2 });
});

test('a bank of a later version is refused', async () => {
  await expect(cook({ version: 2, cues: {} })).rejects.toThrow('format-too-new');
});
