import { expect, test } from 'vitest';
import { Random } from '../../../src/core/math/index.ts';
import { string, struct } from '../../../src/core/schema/index.ts';
import { contentWords } from '../../../src/tools/check/content-words.ts';
import { RandomValues } from '../../../src/tools/check/random-values.ts';

const project = {
  manifest: {
    assets: {
      shop: { kind: 'data', data: 'shop.json' },
      level: { kind: 'scene', data: 'level.json' },
      later: { kind: 'data', data: 'in-a-bundle.json' },
    },
  },
  data: {
    'shop.json': JSON.stringify({ sword: { cost: 3 }, potions: [{ id: 'elixir', name: 'Elixir' }] }),
    'level.json': JSON.stringify({ wall: {} }),
  },
} as const;

test('names come from the keys of entries and from ids, in tuning and JSON files alone', () => {
  expect(contentWords(project)).toEqual(['sword', 'elixir']);
});

test('random text is often such a name, and still sometimes odd', () => {
  const values = new RandomValues(new Random(1), project.manifest, () => null, contentWords(project));
  const texts = Array.from({ length: 200 }, () => values.fieldsOf(struct({ item: string() })).item);
  expect(texts).toEqual(expect.arrayContaining(['sword', 'elixir', '']));
});
