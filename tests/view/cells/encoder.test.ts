import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Encoder, Grid } from '../../../src/view/cells/index.ts';
import { emulator } from '../../support/emulator.ts';

const ATTRIBUTES = ['bold', 'dim', 'italic', 'underline', 'inverse', 'strike'];
const NAMES = { 1: 'red', 4: 'blue', 8: 'gray', 15: 'brightWhite' };

// The public `write` waits for a timer, which over thousands of frames is seconds.
const show = (terminal, text) => terminal._core._inputHandler.parse(text);

function cellOf(terminal, x, y) {
  const cell = terminal.buffer.active.getLine(y).getCell(x);
  const paint = (isRgb, value) => (isRgb ? `#${value.toString(16).padStart(6, '0')}` : NAMES[value]);
  const flags = ['Bold', 'Dim', 'Italic', 'Underline', 'Inverse', 'Strikethrough'];
  return {
    text: cell.getWidth() === 0 ? '' : cell.getChars() || ' ',
    color: paint(cell.isFgRGB(), cell.getFgColor()),
    background: paint(cell.isBgRGB(), cell.getBgColor()),
    ...Object.fromEntries(ATTRIBUTES.map((name, i) => [name, cell[`is${flags[i]}`]() !== 0])),
  };
}

/** What can be seen of a cell. */
function look({ text, color, background, ...rest }) {
  if (text === '') return '';
  if (text === ' ' && !rest.underline && !rest.inverse && !rest.strike) return `blank on ${background}`;
  return `${text} ${color} on ${background} ${ATTRIBUTES.filter((name) => rest[name])}`;
}

function differences(terminal, grid) {
  const found = [];
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const [shown, drawn] = [look(cellOf(terminal, x, y)), look(grid.cellAt(x, y))];
      if (shown !== drawn) found.push(`${x},${y} shows ${shown} for ${drawn}`);
    }
  }
  return found;
}

const WORDS = [
  'a',
  'word',
  ' ',
  ' '.repeat(12),
  '─',
  'é',
  'q\u0301',
  '日',
  '本語',
  '한',
  '😀',
  '👩‍👩‍👧',
  '🇫🇷',
  '❤️',
];
const CONTROLS = [
  '\u001b[2J',
  '\u009b31m',
  '\u001b]0;x\u0007',
  '\r',
  '\n',
  '\t',
  '\b',
  '\u202e',
  '\ud800',
  '\u0301',
];
const paint = fc.constantFrom('default', '#102030', '#ff8800', ...Object.values(NAMES));
const flags = Object.fromEntries(ATTRIBUTES.map((name) => [name, fc.boolean()]));
const style = fc.oneof(
  fc.constant({}),
  fc.record({ color: paint, background: paint }, { requiredKeys: [] }),
  fc.record({ color: paint, ...flags }, { requiredKeys: [] }),
);
const stroke = fc.record({
  verb: fc.constantFrom('write', 'write', 'paragraph', 'fill', 'tint', 'box', 'cursor'),
  x: fc.integer({ min: -3, max: 24 }),
  y: fc.integer({ min: -1, max: 4 }),
  width: fc.integer({ min: 0, max: 30 }),
  height: fc.integer({ min: 1, max: 3 }),
  text: fc.array(fc.constantFrom(...WORDS, ...CONTROLS), { maxLength: 6 }).map((pieces) => pieces.join('')),
  style,
});

function apply(screen, { verb, x, y, width, height, text, style }) {
  const region = screen.region(x, y, width, height);
  if (verb === 'write') region.write(0, 0, text, style);
  else if (verb === 'tint' || verb === 'box') region[verb]({ ...style, title: text });
  else if (verb === 'cursor') region.showCursor(0, 0);
  else region[verb](text, style);
}

test('after any run of frames, an emulator shows just what was drawn, and a repeat costs nothing', () => {
  const frames = fc.array(fc.tuple(fc.boolean(), fc.array(stroke, { maxLength: 6 })), { minLength: 2 });
  const terminal = emulator(26, 5);
  fc.assert(
    fc.property(frames, fc.boolean(), (frames, wraps) => {
      const grid = new Grid(26, 5);
      const encoder = new Encoder(24);
      show(terminal, wraps ? '\u001b[?7h' : '\u001b[?7l');
      let screen = grid.begin();
      for (const [afresh, strokes] of frames) {
        if (afresh) screen = grid.begin();
        for (const stroke of strokes) apply(screen, stroke);
        show(terminal, encoder.encode(grid));
        expect(differences(terminal, grid)).toEqual([]);
        const { cursorX: x, cursorY: y, length } = terminal.buffer.active;
        if (grid.cursor) expect({ x, y }).toEqual(grid.cursor);
        expect(length).toBe(5);
        expect(encoder.encode(grid)).toBe('');
      }
    }),
    { seed: 9, numRuns: 80 },
  );
});

test('whatever the text, the only controls written are moves, erasures and styles', () => {
  const unit = fc.oneof(fc.nat(0xa0), fc.nat(0xffff), fc.integer({ min: 0x2000, max: 0x206f }));
  const ours = new RegExp(`${'\u001b'}\\[(?:[\\d;]*[A-DGHJKXm]|\\?25l)|\r\n?|${'\b'}`, 'g');
  fc.assert(
    fc.property(fc.array(unit, { maxLength: 40, size: 'max' }), (units) => {
      const text = String.fromCharCode(...units);
      const grid = new Grid(40, 4);
      const screen = grid.begin();
      screen.region(0, 1).paragraph(text);
      text.split('').forEach((unit, x) => screen.put(x, 0, unit));
      expect(grid.toText().replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
      expect(new Encoder(24).encode(grid).replace(ours, '')).not.toMatch(/[\p{Cc}\p{Cs}]/u);
    }),
    { seed: 9, numRuns: 300 },
  );
});

test('a terminal that measures emoji differently still has the rest of the row in place', () => {
  const terminal = emulator(20, 1, { graphemes: false });
  const grid = new Grid(20, 1);
  const encoder = new Encoder(24);
  for (const start of ['xxxx', '😀❤️', '👩‍👩‍👧🇫🇷']) {
    grid.begin().write(0, 0, `${start}|abcdef|`);
    show(terminal, encoder.encode(grid));
    const row = Array.from({ length: 12 }, (_, x) => cellOf(terminal, x, 0).text);
    expect(row.slice(4).join('')).toBe('|abcdef|');
    expect(row.includes('x')).toBe(start === 'xxxx');
  }
});

function changeOf(before, after, depth = 24) {
  const grid = new Grid(40, 4);
  const encoder = new Encoder(depth);
  before(grid.begin());
  encoder.encode(grid);
  after(grid.begin());
  return encoder.encode(grid).replaceAll('\u001b[', '^');
}

const line = (text, style) => (screen) => screen.write(0, 1, text, style);

test.each([
  ['one cell', 'score 100 of 200', 'score 100 of 201', '\b1'],
  ['a short gap, which is written again', 'a-b-c and on', 'x-y-z and on', '\rx-y-z'],
  ['a long gap, which is stepped over', 'a----------b', 'x----------y', '\rx^10Cy'],
  ['the end of a line', 'short and then long', 'short', '^7G^K'],
  ['a run in the middle', `<${'x'.repeat(20)}>`, `<${' '.repeat(20)}>`, '^2G^20X'],
])('a change to %s takes few bytes', (_, before, after, bytes) => {
  expect(changeOf(line(before), line(after))).toBe(bytes);
});

test.each([
  [24, '^1;38;2;255;136;0;48;2;16;32;48mx'],
  [8, '^1;38;5;208;48;5;234mx'],
  [4, '^1;93;40mx'],
  [1, '^1mx'],
  [0, 'x'],
])('at depth %i, a style is the nearest that the terminal has', (depth, bytes) => {
  const style = { color: '#ff8800', background: '#102030', bold: true };
  expect(changeOf(line(''), line('x', style), depth)).toBe(`^2H${bytes}`);
});

test('a change that can not be seen writes nothing', () => {
  expect(changeOf(line('x', { color: 'red' }), line('x', { color: 'blue' }), 1)).toBe('');
  expect(changeOf(line('x', { color: '#ff0000' }), line('x', { color: '#fe0101' }), 8)).toBe('');
  expect(changeOf(line('  '), line('  ', { color: 'red', bold: true }))).toBe('');
});

test('text stays readable when its colour and its background reduce to one', () => {
  expect(changeOf(line(''), line('x', { color: '#303040', background: '#101020' }), 4)).toBe('^2H^90;40mx');
});

test('a resize or a reset repaints, and a large frame is shown at once', () => {
  const grid = new Grid(10, 2);
  const encoder = new Encoder(24);
  grid.begin().write(0, 0, 'hi');
  const first = encoder.encode(grid);
  encoder.reset();
  expect(encoder.encode(grid)).toBe(first);
  grid.resize(80, 24);
  grid.begin().fill('#');
  const large = encoder.encode(grid).replaceAll('\u001b[', '^');
  expect(large).toMatch(/^\^\?2026h\^\?25l\^m\^2J\^H(#{80}\r\n){23}#{80}\^\?2026l$/);
});
