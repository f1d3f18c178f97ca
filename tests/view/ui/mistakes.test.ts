import { expect, test } from 'vitest';
import { Text, Transform2 } from '../../../src/index.ts';
import {
  box,
  button,
  image,
  label,
  loadingScreen,
  openScreens,
  openUi,
  row,
  screensFeature,
} from '../../../src/ui.ts';
import { startView } from '../locale/rig.ts';

const start = () => startView({ features: [screensFeature] });

test.each([
  ['when(condition', () => row(() => label('x'))],
  ['image(content.logo)', () => image('moth')],
  ['[vertical, horizontal]', () => box({ padding: [1, 2, 3] })],
  ["as in '50%'", () => box({ width: '100px' })],
  ['Did you mean "topLeft"', () => box({ anchor: 'top-left' })],
  ['Did you mean "between"', () => box({ justify: 'space-between' })],
])('a mistaken prop warns once: %s', async (remedy, make) => {
  const { game, frame, warnings } = await start();
  openUi(frame).show(make());
  game.step(2);
  expect(warnings).toEqual([expect.stringContaining(remedy)]);
});

test('a number as a child, and a button with no function, are refused', () => {
  expect(() => row({}, 5)).toThrow('label(5)');
  expect(() => button('X', { variant: 'quiet' })).toThrow('[ui-handler]');
});

test.each([
  [{ outlineWidth: 0.14 }, []],
  [{ outlineWidth: 2 }, ['text-style-invalid']],
  [{ size: -4 }, ['text-style-invalid']],
])('a text with %j gives the warnings %j', async (style, codes) => {
  const { game, frame, warnings } = await start();
  frame.spawn(Transform2, Text({ text: 'a', ...style }));
  game.step(2);
  expect(warnings).toEqual(codes);
});

test('a bundle in a game that has none is explained', async () => {
  const { frame } = await start();
  expect(() => openScreens(frame).push(loadingScreen('cave'))).toThrow('no bundles');
});
