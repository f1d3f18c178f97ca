import { isSpace, SOFT_HYPHEN } from './characters.ts';

// What is known of the code unit at an index.
export const GRAPHEME = 1;
/** A line may start with it. */
export const BREAK = 2;
/** It shares a glyph with the grapheme before it. */
export const JOINED = 4;

const OPENERS = '([{¡¿‚„';
const NEVER_FIRST = ')]}!?,.:;/';
const GLUE = '\u00a0\u202f\u2007\u2011';
/** A line may end with one of these, even with no space after it. */
const ENDERS = `/!?…}|–‐-${String.fromCharCode(SOFT_HYPHEN)}`;
const CLINGERS = `"'«»‘’“”-‐–|…`;

/** The part of Unicode's line-breaking rules that plain text calls on. */
export function markPlainBoundaries(text: string, flags: Uint8Array): void {
  /** The last character that isn't a space, and whether a word starts with it. */
  let before = '';
  let startsWord = true;
  for (let at = 0; at < text.length; at++) {
    const here = text[at]!;
    flags[at] = here === '\n' && text[at - 1] === '\r' ? 0 : GRAPHEME;
    if (isSpace(here.charCodeAt(0))) continue;
    const isSpaced = isSpace(text.charCodeAt(at - 1));
    if (at > 0 && flags[at] && mayBreak(before, here, isSpaced, startsWord, text[at + 1] ?? ''))
      flags[at]! |= BREAK;
    before = here;
    startsWord = at === 0 || isSpaced;
  }
}

function mayBreak(
  before: string,
  here: string,
  isSpaced: boolean,
  startsWord: boolean,
  after: string,
): boolean {
  if (before && OPENERS.includes(before)) return false;
  if (NEVER_FIRST.includes(here)) return isSpaced && ',.:;'.includes(here) && isDigit(after);
  if (before === '—' && here === '—') return false;
  if (isSpaced)
    return !(startsWord && before !== '' && '«“‘'.includes(before)) && here !== '»' && here !== '”';
  if (GLUE.includes(before) || GLUE.includes(here) || CLINGERS.includes(here)) return false;
  if (here === '—') return !'"\'«»‘’“”'.includes(before);
  if ('-‐–'.includes(before)) return !(before === '-' && isDigit(here)) && (!startsWord || isDigit(here));
  return before === '—' || (ENDERS.includes(before) && !(before === '/' && isDigit(here)));
}

function isDigit(character: string): boolean {
  return character >= '0' && character <= '9';
}
