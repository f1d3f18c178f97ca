import bidiFactory from 'bidi-js';
import { LineBreaker } from 'linebreak';
import { BREAK, GRAPHEME } from './breaks.ts';

// A chunk of its own, which only text that isn't plain asks for.

export const bidi = bidiFactory();

/** Some engines take time for each segment in proportion to the whole string, so they are given a piece at a time. */
const WINDOW = 256;
/** Thai, Lao, Myanmar and Khmer, which put no spaces between words. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2,}/g;
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
let words: Intl.Segmenter | undefined;

/** Marks where graphemes start, and where a line may. */
export function markBoundaries(text: string, flags: Uint8Array): void {
  eachStart(graphemes, text, (index) => (flags[index] = GRAPHEME));
  const allow = (index: number): unknown => flags[index] && (flags[index] |= BREAK);
  const breaker = new LineBreaker(text);
  for (let found = breaker.nextBreak(); found; found = breaker.nextBreak()) allow(found.position);
  for (const { 0: run, index } of text.matchAll(UNSPACED)) {
    words ??= new Intl.Segmenter('th', { granularity: 'word' });
    eachStart(words, run, (start) => start > 0 && allow(index + start));
  }
}

function eachStart(segmenter: Intl.Segmenter, text: string, visit: (index: number) => void): void {
  for (let from = 0; from < text.length;) {
    const end = from + WINDOW - Number(text.codePointAt(from + WINDOW - 1)! > 0xffff);
    let last = 0;
    for (const { index } of segmenter.segment(text.slice(from, end))) visit(from + (last = index));
    // The last segment may go on past the window, so the next one starts with it.
    from = end >= text.length || last === 0 ? end : from + last;
  }
}
