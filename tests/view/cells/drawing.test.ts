import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Grid, plain, widthOf, wrap } from '../../../src/view/cells/index.ts';
import { codeOf } from '../../support/errors.ts';

function drawn(width, height, draw) {
  const grid = new Grid(width, height);
  draw(grid.begin());
  return grid;
}

const linesOf = (width, height, draw) => drawn(width, height, draw).toText().split('\n');
const wrapped = (text, width) => wrap(text, width).map(plain);

describe('text', () => {
  test.each([
    ['abc', 3],
    ['日本語', 6],
    ['e\u0301q\u0301', 2],
    ['\u1112\u1161\u11ab', 2],
    ['👩‍👩‍👧', 2],
    ['👍🏽', 2],
    ['🇫🇷🇩🇪', 4],
    ['❤', 1],
    ['❤️', 2],
    ['1️⃣', 2],
    ['a\u200bb', 2],
    [[12, false, { text: ['x', null, 'y'], bold: true }], 4],
  ])('%j is %i columns wide', (text, width) => expect(widthOf(text)).toBe(width));

  test.each([
    ['\u001b[31mred', '�[31mred'],
    ['\u009b2J\u0007\u007f\0', '�2J���'],
    ['a\u202ecba\u2066', 'acba'],
    ['x\ud83d', 'x�'],
    ['a\tb\r\nc\u2028d', 'a b c d'],
    ['\u0301a', '�a'],
    ['🇫', '�'],
    [`q${'\u0301'.repeat(40)}`, 'q'],
  ])('%j is made harmless', (text, shown) => expect(plain(text)).toBe(shown));

  test('wraps at spaces, after hyphens and between wide characters, and cuts what is too long', () => {
    expect(wrapped('one two  three\n\n  four', 7)).toEqual(['one two', 'three', '', '  four']);
    expect(wrapped('well-kept at -10', 6)).toEqual(['well-', 'kept', 'at -10']);
    expect(wrapped('abcdefgh', 3)).toEqual(['abc', 'def', 'gh']);
    expect(wrapped('今日は、晴れ。', 6)).toEqual(['今日', 'は、晴', 'れ。']);
    expect(wrapped('日本', 1)).toEqual(['日', '本']);
  });

  test('wrapping loses only spaces, and no line is too wide', () => {
    const text = fc.string({
      unit: fc.constantFrom('a', 'bc', ' ', '-', '日', '。', '👍🏽', '\n'),
      maxLength: 40,
    });
    fc.assert(
      fc.property(text, fc.integer({ min: 2, max: 12 }), (text, width) => {
        const lines = wrapped(text, width);
        expect(lines.join('').replaceAll(' ', '')).toBe(text.replace(/\s/g, ''));
        expect(Math.max(0, ...lines.map(widthOf))).toBeLessThanOrEqual(width);
      }),
      { seed: 3 },
    );
  });

  test('wrapped lines keep their styles', () => {
    expect(wrap(['a ', { text: 'b c', color: 'red', bold: true }], 3)).toEqual([
      [{ text: 'a ' }, { text: 'b', color: 'red', bold: true }],
      [{ text: 'c', color: 'red', bold: true }],
    ]);
  });
});

describe('a region', () => {
  test('aligns and cuts a line by its width', () => {
    const lines = linesOf(6, 5, (screen) => {
      expect(screen.write(0, 0, '日', { align: 'right' })).toBe(6);
      screen.write(0, 1, 'ab', { align: 'center' });
      screen.write(0, 2, '日本語です');
      screen.write(1, 3, '日本語', { ellipsis: false });
      screen.write(0, 4, 'x'.repeat(1e6), { width: 3 });
    });
    expect(lines).toEqual(['    日', '  ab', '日本 …', ' 日本', 'xx…']);
  });

  test('blanks the other half of a wide character that is overwritten or clipped', () => {
    const lines = linesOf(6, 3, (screen) => {
      screen.fill('日');
      screen.put(1, 0, 'a');
      screen.put(1, 1, '本');
      screen.region(2, 2, 3, 1).region(-1, 0, 10).write(0, 0, '本本本');
    });
    expect(lines).toEqual([' a日日', ' 本 日', '日 本']);
  });

  test('never draws outside itself, wherever it is told to', () => {
    const place = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.constantFrom(NaN, Infinity, -0.5, 1e12));
    fc.assert(
      fc.property(place, place, place, place, (x, y, width, height) => {
        const lines = linesOf(8, 5, (screen) => {
          screen.fill('.');
          const part = screen.region(2, 1, 4, 3).region(x, y, width, height);
          part.box({ title: '日本' }).paragraph('日本語 words');
          part.write(x, y, '日本語', { width });
          part.put(x, y, '日');
          part.bar(x);
        });
        expect([lines[0], lines[4]]).toEqual(['........', '........']);
        for (const line of lines) expect(line).toMatch(/^\.\..*\.\.$/);
      }),
      { seed: 3 },
    );
  });

  test('takes styles from its spans, then its last clear, and backgrounds from beneath', () => {
    const grid = drawn(4, 1, (screen) => {
      screen.clear({ color: 'red', background: { r: 0, g: 0, b: 1, a: 1 } });
      screen
        .region(0, 0)
        .write(0, 0, ['a', { text: ['b', { text: 'c', bold: false }], color: '#0f0', bold: true }]);
      screen.region(0, 0, 1).tint({ inverse: true });
    });
    const background = '#0000ff';
    expect([0, 1, 2].map((x) => grid.cellAt(x, 0))).toEqual([
      { text: 'a', color: 'red', background, inverse: true },
      { text: 'b', color: '#00ff00', background, bold: true },
      { text: 'c', color: '#00ff00', background },
    ]);
  });

  test('splits into fixed tracks and shares, which fill it exactly', () => {
    const screen = new Grid(20, 3).begin();
    const spans = (parts) => parts.map(({ x, width }) => [x, width]).join(' ');
    expect(spans(screen.columns([4, '*', '2*'], 1))).toBe('0,4 5,5 11,9');
    expect(spans(screen.columns([15, '*', 15]))).toBe('0,15 15,0 15,5');
    expect(screen.rows([1, '*']).map(({ height }) => height)).toEqual([1, 2]);
  });

  test('draws boxes, bars and logs', () => {
    const lines = linesOf(10, 5, (screen) => {
      const [bar, log] = screen.box({ title: 'Hi', footer: 'x' }).rows([1, '*']);
      bar.bar(0.45);
      expect(log.paragraph('a\nb\nc\nd', { anchor: 'bottom', scroll: 1 })).toBe(4);
    });
    expect(lines).toEqual(['╭ Hi ────╮', '│███▋····│', '│b       │', '│c       │', '╰───── x ╯']);
  });

  test('refuses what it can not make sense of', () => {
    const screen = new Grid(4, 4).begin();
    expect(() => screen.clear({ color: 'grey' })).toThrow('Did you mean "gray"?');
    expect(codeOf(() => screen.clear({ color: '#12' }))).toBe('color-invalid');
    expect(codeOf(() => screen.rows(['50%']))).toBe('track-invalid');
    expect(codeOf(() => screen.box({ border: 'thick' }))).toBe('border-unknown');
    expect(codeOf(() => screen.pressed('Esc'))).toBe('key-unknown');
    expect(codeOf(() => new Grid(1e6, 1))).toBe('grid-size');
  });
});
