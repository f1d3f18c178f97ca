import type { MouseControl } from '../../view/devices/index.ts';
import type { TerminalEvent } from './events.ts';
import { plainKey, sequenceKey, strokeOf } from './keys.ts';

const ESCAPE = '\x1b';
const PASTE_END = '\x1b[201~';
/** The Escape key is also how every sequence starts, and only a pause tells them apart. */
const ESCAPE_MS = 40;
/** A sequence or a paste that has plainly begun is given longer, as a slow link may have split it. */
const SEQUENCE_MS = 1000;
const MAX_SEQUENCE = 256;
/** In UTF-16 units. The rest of a longer paste is dropped. */
export const MAX_PASTE: number = 1 << 20;

/** These follow an Escape. A sequence has parameters and a final character, and the Linux console's has two brackets. */
const SEQUENCE = /\[\[([A-E])|\[([ -?]*)([@-Z\\-~])|O(\d*)([@-~])/y;
const UNFINISHED = /(?:\[\[|\[[ -?]*|O\d*)?$/y;

const BUTTONS: Readonly<Record<number, MouseControl>> = {
  0: 'mouseLeft',
  1: 'mouseMiddle',
  2: 'mouseRight',
  128: 'mouseBack',
  129: 'mouseForward',
};
const MOUSE_MODIFIERS = 4 | 8 | 16;
const MOUSE_MOVED = 32;
const WHEEL_UP = 64;
/** The kitty protocol's flag for reporting repeats and releases. */
const EVENT_TYPES = 2;

/** Turns what a terminal sends into events, however it is split between reads. What it doesn't know, it drops. */
export class InputDecoder {
  readonly #emit: (event: TerminalEvent) => void;
  #pending = '';
  #lastMs = 0;
  /** Defined while a paste is arriving. */
  #pasted: string | undefined;
  #releases = false;

  constructor(emit: (event: TerminalEvent) => void) {
    this.#emit = emit;
  }

  feed(text: string, nowMs: number): void {
    const input = this.#pending + text;
    let at = 0;
    while (at < input.length) {
      const next = this.#pasted === undefined ? this.#takeEvent(input, at) : this.#takePaste(input, at);
      if (next === at) break;
      at = next;
    }
    this.#pending = input.slice(at);
    this.#lastMs = nowMs;
  }

  /** Call it often. It stops waiting for the rest of what has begun. */
  expire(nowMs: number): void {
    const pending = this.#pending;
    const pasting = this.#pasted !== undefined;
    const mayBeKey = !pasting && pending.length <= 2;
    if (nowMs - this.#lastMs < (mayBeKey && !this.#releases ? ESCAPE_MS : SEQUENCE_MS)) return;
    this.#pending = '';
    if (pasting) this.#endPaste();
    else if (pending === ESCAPE) this.#emit(strokeOf('Escape'));
    else if (pending && mayBeKey) this.#report(plainKey(pending[1]!, true));
  }

  /** Returns where the next event starts, or `at` if this one is not all there. */
  #takeEvent(input: string, at: number): number {
    if (input[at] !== ESCAPE) return this.#takeCharacter(input, at, false);
    SEQUENCE.lastIndex = UNFINISHED.lastIndex = at + 1;
    const match = SEQUENCE.exec(input);
    if (match) {
      const [whole, consoleKey, parameters, final, modifiers, shortFinal] = match;
      if (consoleKey) this.#emit(strokeOf(`F${consoleKey.charCodeAt(0) - 64}`));
      else if (final) this.#takeSequence(parameters!, final);
      else
        this.#report(
          shortFinal === 'M' ? strokeOf('Enter') : sequenceKey(`1;${modifiers}`, shortFinal!, false),
        );
      return at + 1 + whole.length;
    }
    if (UNFINISHED.test(input)) return input.length - at > MAX_SEQUENCE ? input.length : at;
    if (input[at + 1] !== ESCAPE) return this.#takeCharacter(input, at + 1, true);
    this.#emit(strokeOf('Escape'));
    return at + 1;
  }

  #takeCharacter(input: string, at: number, alt: boolean): number {
    const character = String.fromCodePoint(input.codePointAt(at)!);
    this.#report(plainKey(character, alt));
    return at + character.length;
  }

  #takeSequence(parameters: string, final: string): void {
    const mouse = /^<(\d+);(\d+);(\d+)$/.exec(parameters);
    if (mouse && (final === 'M' || final === 'm'))
      this.#report(mouseEvent(Number(mouse[1]), Number(mouse[2]) - 1, Number(mouse[3]) - 1, final === 'M'));
    else if (parameters === '200' && final === '~') this.#pasted = '';
    else if (parameters === '' && (final === 'I' || final === 'O'))
      this.#emit({ kind: 'focus', focused: final === 'I' });
    else if (parameters.startsWith('?') && final === 'u')
      this.#releases = (Number(parameters.slice(1)) & EVENT_TYPES) !== 0;
    else if (/^[\d:;]*$/.test(parameters)) this.#report(sequenceKey(parameters, final, this.#releases));
  }

  #takePaste(input: string, at: number): number {
    const end = input.indexOf(PASTE_END, at);
    const lastEscape = input.lastIndexOf(ESCAPE);
    const mayEnd = lastEscape >= at && PASTE_END.startsWith(input.slice(lastEscape));
    const stop = end >= 0 ? end : mayEnd ? lastEscape : input.length;
    this.#pasted += input.slice(at, Math.min(stop, at + MAX_PASTE - this.#pasted!.length));
    if (end < 0) return stop;
    this.#endPaste();
    return end + PASTE_END.length;
  }

  #endPaste(): void {
    const text = this.#pasted!.replace(/\r\n?/g, '\n');
    this.#pasted = undefined;
    this.#emit({ kind: 'paste', text });
  }

  #report(event: TerminalEvent | undefined): void {
    if (event) this.#emit(event);
  }
}

function mouseEvent(bits: number, x: number, y: number, down: boolean): TerminalEvent | undefined {
  const number = bits & ~MOUSE_MODIFIERS;
  if (number & MOUSE_MOVED) return { kind: 'move', x, y };
  const button = BUTTONS[number];
  if (button) return { kind: 'button', button, down, x, y };
  if (!down || number < WHEEL_UP || number > WHEEL_UP + 3) return undefined;
  const way = number & 1 ? 1 : -1;
  return number & 2
    ? { kind: 'wheel', across: way, down: 0, x, y }
    : { kind: 'wheel', across: 0, down: way, x, y };
}
