import fc from 'fast-check';
import { create } from 'fontkit';
import { LineBreaker } from 'linebreak';
import { beforeAll, describe, expect, test } from 'vitest';
import { BREAK, markPlainBoundaries } from '../../../src/view/text/breaks.ts';
import { LONGEST_TEXT } from '../../../src/view/text/index.ts';
import { bytesOf } from './kit.ts';
import { font } from './rig.ts';
import { idsOf, linesOf, nullRig, seenOrder, xsOf } from './support.ts';

let rig;
const layout = (...args) => rig.typesetter.layout(...args);
const widthOf = (...args) => layout(...args).width;

beforeAll(async () => {
  rig = await nullRig(['arabic', 'hebrew', 'japanese', 'emoji', 'cyrillic']);
});

describe('a line', () => {
  test('is as wide as another shaper makes it, with kerning', () => {
    const inter = create(bytesOf('inter'));
    for (const text of ['AVATAR To, Wave.', 'Tÿpö “7.4”'])
      expect(widthOf(text, { size: 2048 })).toBeCloseTo(inter.layout(text, { calt: false }).advanceWidth, 1);
    expect(widthOf('AV')).toBeLessThan(widthOf('A') + widthOf('V') - 0.5);
  });

  test('is the same by the quick path and the general one', () => {
    const style = fc.record({
      size: fc.integer({ min: 1, max: 90 }),
      letterSpacing: fc.constantFrom(0, 0.1, -0.02),
      weight: fc.constantFrom(400, 700, 900),
      align: fc.constantFrom('start', 'center', 'right'),
    });
    const numbersOf = (made) => [
      ...xsOf(made),
      ...made.edges.slice(0, made.text.length * 2),
      ...Object.values(made.lines[0]).map(Number),
    ];
    fc.assert(
      fc.property(
        fc.string({ minLength: 1 }),
        style,
        fc.constantFrom(undefined, 2000),
        (text, look, width) => {
          // A second span rules the quick path out.
          const [quick, general] = [layout(text, look, { width }), layout([text, ''], look, { width })];
          expect(idsOf(quick)).toEqual(idsOf(general));
          expect(numbersOf(quick)).toEqual(numbersOf(general).map((value) => expect.closeTo(value, 2)));
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });

  test('reuses the arrays and the line of a layout that it is given', () => {
    const made = layout('Score 100');
    const [places, line] = [made.places, made.lines[0]];
    expect(layout('Score 99', {}, {}, made)).toBe(made);
    expect(made.places).toBe(places);
    expect(made.lines[0]).toBe(line);
    expect(made.width).toBe(widthOf('Score 99'));
  });

  test('is never read as markup', () => {
    expect(layout('<b>&lt;</b>{x}\\n').count).toBe(16);
  });

  test('takes its height from its largest span, and shares one baseline', () => {
    const made = layout(['a', { text: 'b', size: 40 }], { size: 10 });
    expect(made.height).toBeCloseTo(layout('b', { size: 40 }).height);
    expect([made.places[1], made.places[4]]).toEqual([
      expect.closeTo(made.baseline),
      expect.closeTo(made.baseline),
    ]);
    expect(layout('a\r\n\nb\n', { size: 10, lineHeight: 2 }).height).toBeCloseTo(80);
    expect(layout('').height).toBe(layout('a').height);
  });

  test('composes accents, and draws no control characters', () => {
    expect(idsOf(layout('e\u0301\0\u200b\u202c'))).toEqual(idsOf(layout('é')));
    expect(widthOf('\tx')).toBeCloseTo(widthOf('    x'));
  });
});

describe('wrapping', () => {
  test('breaks between words, lets spaces hang, and cuts only a word that is too long', () => {
    const made = layout('one two   three', {}, { width: widthOf('one two') });
    expect(linesOf(made)).toEqual(['one two   ', 'three']);
    expect(made.width).toBeCloseTo(widthOf('one two'));
    expect(linesOf(layout('a mmmmm', {}, { width: widthOf('mm') }))).toEqual(['a ', 'mm', 'mm', 'm']);
    expect(linesOf(layout('abc', {}, { width: 0 }))).toEqual(['a', 'b', 'c']);
  });

  test('shows a soft hyphen only where a line ends at it', () => {
    expect(idsOf(layout('hy\u00adphen'))).toEqual(idsOf(layout('hyphen')));
    expect(idsOf(layout('hy\u00adphen', {}, { width: widthOf('hyphe') }))).toEqual(idsOf(layout('hy-phen')));
  });

  test.each([
    'A well-known fact: -5 is less than 3-4, isn\'t it? (Yes!) "Quite," she said.',
    'Bonjour ! Ça va ? « Oui » : 10\u00a0km, 50 % et/ou $3.50, .5 ou 1/2',
    'wait—what… now–then https://example.org/a/b?c=d [ x ] {a}b a|b',
    '¿Qué? „Gut“ — ¡Привет, кто-то!',
  ])("plain text breaks where Unicode's tables say: %s", (text) => {
    const flags = new Uint8Array(text.length);
    markPlainBoundaries(text, flags);
    const marked = Array.from(text, (character, i) => (flags[i] & BREAK ? `¦${character}` : character)).join(
      '',
    );
    expect(marked).toBe(Array.from(new LineBreaker(text), ({ substring }) => substring).join('¦'));
  });

  test('wrapping emoji or CJK keeps graphemes whole and follows line-break rules', () => {
    const emoji = ['👍🏽', '❤️‍🔥', '👨‍👩‍👧', '🇯🇵', '🇫🇷', '1️⃣', 'か\u3099'];
    expect(linesOf(layout(emoji.join(''), {}, { width: 1 }))).toEqual(emoji);
    expect(layout('👍🏽❤️‍🔥').count).toBe(2);
    const text = 'これは、「ちょっと」です。いいえ、ノートです。';
    for (let ems = 5; ems < 12; ems++) {
      const made = layout(text, { size: 10 }, { width: ems * 10 });
      expect(linesOf(made).join('')).toBe(text);
      expect(made.lines.length).toBeGreaterThan(1);
      expect(made.width).toBeLessThanOrEqual(ems * 10 + 1e-3);
      for (const line of linesOf(made)) expect(line).not.toMatch(/^[、。」ょっー]|「$/);
    }
  });

  test('finds graphemes across the pieces in which a long text is read', () => {
    expect(new Set(linesOf(layout(`a${'👨‍👩‍👧'.repeat(100)}`, {}, { width: 1 })))).toEqual(new Set(['a', '👨‍👩‍👧']));
  });

  test('aligns within the width, or else within the widest line', () => {
    const lefts = (...args) => layout(...args).lines.map(({ x }) => x);
    const spare = widthOf('mmm') - widthOf('m');
    expect(lefts('mmm\nm', { align: 'center' })).toEqual([0, expect.closeTo(spare / 2)]);
    expect(lefts('m', { align: 'end' }, { width: 100 })).toEqual([expect.closeTo(100 - widthOf('m'))]);
    expect(lefts('m\nש', {}, { width: 100 })).toEqual([0, expect.closeTo(100 - widthOf('ש'))]);
  });

  test('ends what was cut short with an ellipsis that fits', () => {
    const box = { width: widthOf('one tw') + widthOf('…') + 0.5, maxLines: 1, ellipsis: true };
    const made = layout('one two three', {}, box);
    expect([made.truncated, idsOf(made)]).toEqual([true, idsOf(layout('one tw…'))]);
    expect(layout('one', {}, box).truncated).toBe(false);
    expect(linesOf(layout('a\nb\nc', {}, { maxLines: 2 }))).toEqual(['a', 'b']);
    expect(idsOf(layout('שלום עולם ומלואו', {}, box))[0]).toBe(idsOf(layout('…'))[0]);
  });
});

describe('right to left', () => {
  test('letter spacing on right-to-left text keeps reading order', () => {
    for (const text of ['שלום abc 12 עולם', 'مرحبا بالعالم']) {
      const [plain, spaced] = [layout(text), layout(text, { letterSpacing: 0.5 })];
      expect(idsOf(spaced)).toEqual(idsOf(plain));
      expect(seenOrder(spaced)).toBe(seenOrder(plain));
    }
    expect(seenOrder(layout('אב cd ג', { letterSpacing: 0.5 }))).toBe('ג cd בא');
    expect(widthOf('שלום', { letterSpacing: 0.5 })).toBeCloseTo(widthOf('שלום') + 3 * 8);
    expect(widthOf('مرحبا', { letterSpacing: 0.5 })).toBe(widthOf('مرحبا'));
  });

  test('Arabic joins as another shaper joins it, even across spans', () => {
    const expected = create(bytesOf('arabic'))
      .layout('سلام')
      .glyphs.map(({ id }) => id);
    expect(idsOf(layout('سلام'))).toEqual(expected);
    expect(idsOf(layout([{ text: 'س', color: '#f00' }, 'لام']))).toEqual(expected);
  });

  test('mirrors brackets, takes an emoji as neutral, and obeys `direction`', () => {
    expect(idsOf(layout('א(ב'))[1]).toBe(idsOf(layout(')'))[0]);
    expect(layout('😀 אב').rtl).toBe(true);
    expect(seenOrder(layout('ab!', { direction: 'rtl' }))).toBe('!ab');
  });

  test('reorders each line by itself', () => {
    expect(linesOf(layout('אבג דהו', {}, { width: widthOf('אבג') + 3 }))).toEqual(['אבג ', 'דהו']);
  });
});

describe('a text field', () => {
  test.each(['Hello there\n\nworld ', 'שלום עולם שלום', 'a👍🏽b', ''])(
    'finds each caret of %j again',
    (text) => {
      const made = layout(text, {}, { width: 60 });
      for (let at = 0; ; at = made.next(at)) {
        const { x, y } = made.caretAt(at);
        expect(made.indexAt(x, y + 1)).toBe(at);
        if (at === text.length) break;
      }
    },
  );

  test('steps by graphemes, and selects both ways', () => {
    const made = layout('a👍🏽b');
    expect([made.next(1), made.previous(5), made.previous(0), made.next(6)]).toEqual([5, 1, 0, 6]);
    expect(made.caretAt(3)).toEqual(made.caretAt(1));
    expect(layout('abc').ranges(3, 0)).toEqual([
      { x: 0, y: 0, width: expect.closeTo(widthOf('abc')), height: made.height },
    ]);
    expect(layout('ab אבג').ranges(1, 4)).toHaveLength(2);
  });
});

describe('bad input', () => {
  test('is put right, with one warning each', async () => {
    const { typesetter, codes } = await nullRig();
    for (let i = 0; i < 2; i++) {
      expect(typesetter.layout('a', { size: NaN }, { width: NaN, maxLines: -1 }).width).toBe(widthOf('a'));
      expect(typesetter.layout('a', { font: font('absent') }).width).toBe(widthOf('a'));
      expect(idsOf(typesetter.layout('字\ud800'))).toEqual([0, 0]);
      expect(typesetter.layout('a'.repeat(LONGEST_TEXT * 4)).text).toHaveLength(LONGEST_TEXT);
    }
    expect(codes()).toEqual([
      'text-style-invalid',
      'text-font-missing',
      'text-glyph-missing',
      'text-too-long',
    ]);
  });

  test('any string gives finite places, and lines that hold all of it', () => {
    const unit = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 2 }),
      fc.constantFrom(...'لا ש\n\r\u202e\u2067\u200d\u0301\u00ad👍🏽\ud83d'),
    );
    fc.assert(
      fc.property(fc.array(unit, { maxLength: 24 }), fc.nat(80), fc.nat(3), (spans, width, maxLines) => {
        const made = layout(spans, {}, { width, maxLines, ellipsis: true });
        const carets = Array.from({ length: made.text.length + 1 }, (_, i) => made.caretAt(i).x);
        expect([...xsOf(made), ...carets, made.width, made.height].every(Number.isFinite)).toBe(true);
        const withoutNewlines = (text) => text.replace(/[\n-\r\u0085\u2028\u2029]/g, '');
        if (!made.truncated) expect(withoutNewlines(linesOf(made).join(''))).toBe(withoutNewlines(made.text));
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  test('a pile of accents is cut short', () => {
    expect(layout(`ש${'\u05b8'.repeat(200)}`).count).toBeLessThanOrEqual(32);
  });
});
