// Numbers as people type and read them.

import { fail } from '../../../../../core/errors/index.ts';
import { shownUnit, unitsLike } from './units.ts';

const MAX_LENGTH = 200;
const TOKEN = /(?:\d(?:[\d.,]|[ '’_](?=\d{3}(?!\d)))*|[.,]\d+)(?:e[-+]?\d+)?|pi|π|\S/giu;
const SPELLINGS: Readonly<Record<string, string>> = { '−': '-', '–': '-', '×': '*', '÷': '/' };

/** Up to seven digits, in the unit that is shown. */
export function formatNumber(stored: number, unit?: string): string {
  const shown = stored / shownUnit(unit).size;
  if (Number.isInteger(shown) || !Number.isFinite(shown)) return String(shown);
  return String(Math.abs(shown) >= 1e6 ? Number(shown.toFixed(1)) : Number(shown.toPrecision(7)));
}

/** Drops the error that arithmetic leaves in the last digits, so that 0.1 + 0.2 is saved as 0.3. */
export function settled(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(15));
}

/**
 * Reads a number or a sum, which may end in a unit. It gives a function of the stored value, since an entry may
 * start with `+=`, `-=`, `*=` or `/=`.
 */
export function readNumber(typed: string, unit?: string): (stored: number) => number {
  if (typed.length > MAX_LENGTH) refuse('That is too long for a number.', 'Shorten it.');
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/./g, (sign) => SPELLINGS[sign] ?? sign)
    .trim();
  const [, operator, entry] = /^(?:([-+*/]?)=)?(.*)$/s.exec(text)!;
  const scales = operator === '*' || operator === '/';
  const sum = new Sum(entry!);
  const amount = sum.read();
  const stored = scales ? undefined : unit;
  // Nobody means π degrees.
  const bare = sum.hasPi && stored?.startsWith('rad') ? 1 : shownUnit(stored).size;
  const size = sum.rest === '' ? bare : sizeOf(sum.rest, stored);
  const value = sum.isPlain && size === 1 ? amount + 0 : settled(amount * size);
  if (!Number.isFinite(operator === '/' ? 1 / value : value))
    refuse('That comes to no finite number.', 'Look for a division by zero.');
  if (operator === '+') return (old) => settled(old + value);
  if (operator === '-') return (old) => settled(old - value);
  return scales ? (old) => settled(operator === '*' ? old * value : old / value) : () => value;
}

function sizeOf(name: string, stored: string | undefined): number {
  const units = unitsLike(stored);
  const spelt = name.replaceAll(' ', '').toLowerCase();
  for (const [known, size] of units) if (known.replaceAll(' ', '').toLowerCase() === spelt) return size;
  if (!/^[\p{L}°%]/u.test(name)) refuse(`"${name}" doesn't belong there.`, 'Give one number, or a sum.');
  return refuse(
    `"${name}" is no unit of this field.`,
    stored ? `Give it in ${shownUnit(stored).name}.` : 'Give the number alone.',
  );
}

/** Reads arithmetic from the start of a text, for as far as it goes. */
class Sum {
  hasPi = false;
  readonly #text: string;
  readonly #tokens: RegExpExecArray[];
  #at = 0;
  #operands = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = [...text.matchAll(TOKEN)];
  }

  get rest(): string {
    return this.#text.slice(this.#tokens[this.#at]?.index ?? Infinity);
  }

  /** Whether it was one number, every digit of which is then meant. */
  get isPlain(): boolean {
    return this.#operands === 1;
  }

  read(): number {
    let value = this.#product();
    for (let sign; (sign = this.#take(/^[-+]$/));) value += (sign === '-' ? -1 : 1) * this.#product();
    return value;
  }

  #product(): number {
    let value = this.#signed();
    // A slash before a word starts a unit, as in 5 /s.
    for (let sign; !/^\/\s*(?!pi)[a-z]/i.test(this.rest) && (sign = this.#take(/^[*/]$/));)
      value = sign === '*' ? value * this.#signed() : value / this.#signed();
    return value;
  }

  #signed(): number {
    const sign = this.#take(/^[-+]$/);
    if (sign) return (sign === '-' ? -1 : 1) * this.#signed();
    const base = this.#operand();
    return this.#take(/^\^$/) ? base ** this.#signed() : base;
  }

  #operand(): number {
    this.#operands++;
    if (this.#take(/^\($/)) {
      const inner = this.read();
      return this.#take(/^\)$/) ? inner : refuse('A bracket is left open.', 'Close it.');
    }
    const digits = this.#take(/\d/);
    const pi = this.#take(/^(pi|π)$/i);
    if (digits === undefined && pi === undefined) {
      const problem = this.rest ? `"${this.rest}" is not a number.` : 'A number is missing.';
      refuse(problem, 'Give one such as 1.5, or a sum such as 3 * 0.5.');
    }
    this.hasPi ||= pi !== undefined;
    return (digits ? literal(digits) : 1) * (pi ? Math.PI : 1);
  }

  #take(pattern: RegExp): string | undefined {
    const token = this.#tokens[this.#at]?.[0];
    if (token === undefined || !pattern.test(token)) return undefined;
    this.#at++;
    return token;
  }
}

/** A lone point is decimal, since that is how the fields show theirs. */
function literal(text: string): number {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [whole, fraction] = [text.replace(',', ''), text.replace(',', '.')];
    refuse(`${text} could be ${whole} or ${fraction}.`, 'Type the one that you mean.');
  }
  const [digits, exponent = '0'] = text.replace(/[ '’_]/g, '').split(/e/i);
  const parts =
    /^(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/.exec(digits!) ??
    /^(?<whole>[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(?<fraction>\d*))?$/.exec(digits!) ??
    /^(?<whole>[1-9]\d{0,2}(?:\.\d{3})+)(?:,(?<fraction>\d*))?$/.exec(digits!) ??
    refuse(`"${text}" is not a number.`, 'Give it one decimal point or comma.');
  const { whole, fraction = '' } = parts.groups!;
  return Number(`0${whole!.replace(/\D/g, '')}.${fraction}e${exponent}`);
}

function refuse(problem: string, remedy: string): never {
  return fail('entry-invalid', problem, remedy);
}
