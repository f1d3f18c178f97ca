import { expect, test } from 'vitest';
import { Color } from '../../../src/core/math/index.ts';

test('all four hexadecimal forms are read', () => {
  expect(['#f30', '#FF3300'].map((text) => Color.parse(text))).toEqual(
    Array(2).fill({ r: 1, g: 0.2, b: 0, a: 1 }),
  );
  expect(['#f306', '#ff330066'].map((text) => Color.parse(text))).toEqual(
    Array(2).fill({ r: 1, g: 0.2, b: 0, a: 0.4 }),
  );
});

test.each(['red', 'ff8800', '#ff', '#ff880', '#ff88001', '#gg0000', '#fff\n', ''])(
  '%j is refused',
  (text) => {
    expect(() => Color.parse(text)).toThrow('color-invalid');
  },
);

test('every byte survives the trip through linear light', () => {
  for (let byte = 0; byte < 255; byte++) {
    const text = `#${byte.toString(16).padStart(2, '0').repeat(4)}`;
    expect(Color.toHex(Color.fromLinear(Color.toLinear(Color.parse(text))))).toBe(text);
  }
});

test('linear light follows the sRGB curve, and leaves white and alpha alone', () => {
  expect(Color.toLinear({ r: 1, g: 0.5, b: 0, a: 0.5 })).toEqual({
    r: 1,
    g: expect.closeTo(0.21404, 5),
    b: 0,
    a: 0.5,
  });
  expect(Color.channelFromLinear(1)).toBe(1);
});

test('hues go round the wheel', () => {
  expect([0, 0.05, 1 / 3, 0.5, -1 / 3].map((hue) => Color.toHex(Color.fromHsv(hue, 1, 0.8)))).toEqual([
    '#cc0000',
    '#cc3d00',
    '#00cc00',
    '#00cccc',
    '#0000cc',
  ]);
});

test('colours tint, mix and premultiply by channel', () => {
  const color = { r: 1, g: 0.5, b: 0, a: 0.5 };
  expect(Color.multiply(color, color)).toEqual({ r: 1, g: 0.25, b: 0, a: 0.25 });
  expect(Color.premultiply(color)).toEqual({ r: 0.5, g: 0.25, b: 0, a: 0.5 });
  expect(Color.lerp(color, Color.create(), 0.5)).toEqual({ r: 0.5, g: 0.25, b: 0, a: 0.75 });
  expect(Color.toHex({ r: 2, g: -1, b: 0, a: 1 })).toBe('#ff0000');
});
