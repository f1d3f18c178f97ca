import type { Region, Style } from 'tickwright/terminal';

/** Three rows of half blocks, for the title and the count. */
const LETTERS: Record<string, readonly string[]> = {
  E: ['█▀▀▀', '█▀▀ ', '▀▀▀▀'],
  I: ['█', '█', '▀'],
  L: ['█   ', '█   ', '▀▀▀▀'],
  N: ['█▄  █', '█ ▀▄█', '▀   ▀'],
  P: ['█▀▀▄', '█▀▀ ', '▀   '],
  R: ['█▀▀▄', '█▀█ ', '▀  ▀'],
  S: ['▄▀▀▀', ' ▀▀▄', '▀▀▀ '],
  W: ['█   █', '█ █ █', ' ▀ ▀ '],
  1: ['▄█  ', ' █  ', '▀▀▀ '],
  2: ['▀▀▀▄', '▄▀▀ ', '▀▀▀▀'],
  3: ['▀▀▀▄', ' ▀▀▄', '▀▀▀ '],
};

/** Centres words at the top of a region, each in its own style. */
export function drawLarge(region: Region, words: readonly (Style & { text: string })[]): void {
  for (let y = 0; y < 3; y++) {
    const row = words.map(({ text, ...style }, index) => ({
      ...style,
      text: [index > 0 && ' ', [...text].map((letter) => LETTERS[letter]![y]).join(' ')],
    }));
    region.write(0, y, row, { align: 'center' });
  }
}
