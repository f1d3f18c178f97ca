const startsWord = (text: string, at: number): boolean => at === 0 || !/[\p{L}\p{N}]/u.test(text[at - 1]!);

/** Higher is better, and 0 is no match. Each word must be in the text, or be spelt by its letters in order. */
export function matchScore(words: readonly string[], text: string): number {
  const lower = text.toLowerCase();
  let score = 1 / (1 + lower.length);
  for (const word of words) {
    const at = lower.indexOf(word);
    if (at >= 0) {
      score += at === 0 ? 8 : startsWord(lower, at) ? 6 : 4;
      continue;
    }
    let from = 0;
    let initials = 0;
    for (const letter of word) {
      const found = lower.indexOf(letter, from);
      if (found < 0) return 0;
      if (startsWord(lower, found)) initials++;
      from = found + letter.length;
    }
    score += (2 * initials) / word.length;
  }
  return score;
}

/** The best few, best first. With no query, the first few as they come. */
export function bestMatches<T>(
  query: string,
  items: Iterable<T>,
  textOf: (item: T) => string,
  most: number,
): T[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const best: { item: T; score: number }[] = [];
  for (const item of items) {
    if (words.length === 0 && best.length === most) break;
    const score = words.length === 0 ? 1 : matchScore(words, textOf(item));
    if (score <= (best[most - 1]?.score ?? 0)) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { item, score });
    best.length = Math.min(best.length, most);
  }
  return best.map(({ item }) => item);
}
