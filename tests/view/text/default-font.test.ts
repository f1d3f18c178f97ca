import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_FONTS } from '../../../src/view/text/default-font/facts.ts';
import { cookedFont } from './kit.ts';

const NOTICE =
  'Inter: Copyright 2016 The Inter Project Authors (https://github.com/rsms/inter). SIL Open Font License 1.1: https://openfontlicense.org';

test.each([
  ['regular', 'inter', DEFAULT_FONTS[0]],
  ['bold', 'interBold', DEFAULT_FONTS[1]],
])('the %s default font is what the cooker makes of Inter', async (weight, name, { facts, fetch }) => {
  const { entry, shipped } = await cookedFont(name);
  const file = shipped.toString('base64');
  if (process.env.UPDATE_GOLDEN === '1') {
    const module = new URL(`../../../src/view/text/default-font/inter-${weight}.ts`, import.meta.url);
    writeFileSync(
      module,
      `/** A value, since a build strips comments. */\nexport const licence = '${NOTICE}';\nexport default '${file}' as string;\n`,
    );
  }
  expect(entry).toMatchObject(facts);
  expect((await fetch()).default).toBe(file);
  expect(shipped.length).toBeLessThan(16_000);
});
