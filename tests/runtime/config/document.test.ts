import { expect, test } from 'vitest';
import { list, number, string, struct } from '../../../src/core/schema/index.ts';
import { JsonDocument } from '../../../src/runtime/config/index.ts';

const schema = struct({ entities: list(struct({ Sprite: struct({ color: string(''), size: number(1) }) })) });

function mistakesIn(text) {
  const document = new JsonDocument('cave.json', Buffer.from(text));
  try {
    document.check(schema);
    document.finish();
    return [];
  } catch ({ all }) {
    return all.map(({ problem, remedy }) => `${problem} ${remedy}`);
  }
}

test("all of a file's mistakes come at once, each at its place", () => {
  const text = '{ "entities": [\n{ "Sprite": { "colour": "red", "size": "big" } },\n{},\n{ "Sprite": 3 } ] }';
  expect(mistakesIn(text)).toEqual([
    'cave.json:2:15 entities[0].Sprite: no field "colour"; did you mean "color"?',
    'cave.json:2:32 entities[0].Sprite.size: expected a number, found "big". Give a number.',
    expect.stringContaining('cave.json:4:3 entities[2].Sprite: expected an object'),
  ]);
  expect(mistakesIn('{ "entities": [{}] }')).toEqual([]);
});

test('a flood of mistakes is cut short', () => {
  expect(mistakesIn(JSON.stringify({ entities: Array(5000).fill({ Sprite: { size: '' } }) }))).toHaveLength(
    100,
  );
});
