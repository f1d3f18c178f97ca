import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputDecoder, MAX_PASTE } from '../../../src/hosts/terminal/decoder.ts';
import { DeviceFeed } from '../../../src/hosts/terminal/device-feed.ts';
import { Devices } from '../../../src/view/devices/index.ts';

const KITTY = '\x1b[?31u';

function decode(...reads) {
  const events = [];
  const decoder = new InputDecoder((event) => events.push(event));
  for (const read of reads) decoder.feed(read, 0);
  decoder.expire(5000);
  return events;
}

function spell(event) {
  if (event.kind !== 'key') return Object.values(event).join(' ');
  const held = ['ctrl', 'alt', 'shift', 'meta'].filter((name) => event[name]);
  return `${[...held, event.key].join('+')} ${event.code} ${event.phase}`;
}

const SPELLINGS = [
  ['a', 'a KeyA stroke'],
  ['A', 'shift+A KeyA stroke'],
  ['?', '? Slash stroke'],
  ['😀', '😀  stroke'],
  ['\r', 'Enter Enter stroke'],
  ['\x7f', 'Backspace Backspace stroke'],
  ['\x13', 'ctrl+s KeyS stroke'],
  ['\x00', 'ctrl+  Space stroke'],
  ['\x1bx', 'alt+x KeyX stroke'],
  ['\x1b[A', 'ArrowUp ArrowUp stroke'],
  ['\x1bOD', 'ArrowLeft ArrowLeft stroke'],
  ['\x1b[1;6C', 'ctrl+shift+ArrowRight ArrowRight stroke'],
  ['\x1b[Z', 'shift+Tab Tab stroke'],
  ['\x1b[3~', 'Delete Delete stroke'],
  ['\x1bOP', 'F1 F1 stroke'],
  ['\x1b[[E', 'F5 F5 stroke'],
  ['\x1b[24~', 'F12 F12 stroke'],
  ['\x1b[<0;300;2M', 'button mouseLeft true 299 1'],
  ['\x1b[<18;1;1m', 'button mouseRight false 0 0'],
  ['\x1b[<35;4;5M', 'move 3 4'],
  ['\x1b[<64;4;5M', 'wheel 0 -1 3 4'],
  ['\x1b[<67;4;5M', 'wheel 1 0 3 4'],
  ['\x1b[O', 'focus false'],
  ['\x1b[200~q\x1b[A\r\n\x03\x1b[201~', 'paste q\x1b[A\n\x03'],
];

test.each([
  ...SPELLINGS,
  ['\x1b', 'Escape Escape stroke'],
  ['\x1b[', 'alt+[ BracketLeft stroke'],
  ['\x1b[200~cut short', 'paste cut short'],
  [`${KITTY}\x1b[97;;97u`, 'a KeyA press'],
  [`${KITTY}\x1b[47:63;2:2;63u`, 'shift+? Slash repeat'],
  [`${KITTY}\x1b[97;65u`, 'A KeyA press'],
  [`${KITTY}\x1b[1094::119;1:3u`, 'ц KeyW release'],
  [`${KITTY}\x1b[1;1:3D`, 'ArrowLeft ArrowLeft release'],
  [`${KITTY}\x1b[57441;2u`, 'shift+Shift ShiftLeft press'],
  [`${KITTY}\x1b[57404u`, '5 Numpad5 press'],
  [`${KITTY}\x1b[0;;229u`, 'å  stroke'],
  ['\x1b[?1u\x1b[27u', 'Escape Escape stroke'],
])('%j is %j', (sent, meaning) => {
  expect(decode(sent).map(spell)).toEqual([meaning]);
});

test('answers, unknown sequences and keys with no meaning type nothing', () => {
  expect(decode('\x1b[?1;2c\x1b[99~\x1b[57428u\x1b[99999999999u\x1b[?2026;2$y\x9b\x1b[1;')).toEqual([]);
});

test('events are the same however the reads split them', () => {
  const sent = fc.array(fc.constantFrom(...SPELLINGS), { maxLength: 8 });
  const property = fc.property(sent, fc.integer({ min: 1, max: 7 }), (pairs, size) => {
    const whole = pairs.map(([text]) => text).join('');
    const reads = whole.match(new RegExp(`.{1,${size}}`, 'gsu')) ?? [];
    expect(decode(...reads).map(spell)).toEqual(pairs.map(([, meaning]) => meaning));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('Escape waits briefly for the rest of a sequence, and a begun one waits longer', () => {
  const keys = [];
  const decoder = new InputDecoder(({ key }) => keys.push(key));
  for (const [nowMs, text] of [
    [0, '\x1b'],
    [20, '[1;'],
    [500, '5A\x1b'],
    [600, 'b'],
  ]) {
    decoder.expire(nowMs);
    decoder.feed(text, nowMs);
  }
  expect(keys).toEqual(['ArrowUp', 'Escape', 'b']);
});

test('a paste is cut at its limit, and its rest is not taken for keys', () => {
  const [paste, ...rest] = decode('\x1b[200~', 'q'.repeat(MAX_PASTE - 1), 'qqq', 'q\x1b[201~z');
  expect([paste.text.length, rest.map(spell)]).toEqual([MAX_PASTE, ['z KeyZ stroke']]);
});

/** What the keyboard shows of ArrowLeft in frames 40 ms apart: Pressed, held (#) or up (.). */
function timeline(...reads) {
  const devices = new Devices();
  const feed = new DeviceFeed(devices);
  let nowMs = 0;
  const decoder = new InputDecoder((event) => feed.feed(event, nowMs));
  const frames = reads.map((read) => {
    decoder.feed(read, (nowMs += 40));
    feed.expire(nowMs);
    devices.beginFrame();
    return devices.pressed('ArrowLeft') ? 'P' : devices.down('ArrowLeft') ? '#' : '.';
  });
  return frames.join('');
}

test('with no releases, repeats hold a key until they stop, another is struck, or the focus goes', () => {
  const left = '\x1b[D';
  expect(timeline(left, '', left, left, '', '', '', left)).toBe('P#####.P');
  expect(timeline(left, '\x1b[C', left, '\x1b[O')).toBe('P.P.');
});

test('with releases, a key is down until it comes up', () => {
  expect(timeline(`${KITTY}\x1b[D`, '', '', '', '\x1b[C', '\x1b[1;1:3D')).toBe('P####.');
});
