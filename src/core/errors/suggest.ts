const MOST_LISTED = 12;

/** A remedy for an unknown name: the nearest known one, or else the list. */
export function suggest(unknown: string, known: readonly string[]): string {
  if (known.length === 0) return 'Remove it.';
  let nearest: string | undefined;
  let limit = Math.max(1, Math.floor(unknown.length / 3)) + 1;
  for (const name of known) {
    if (Math.abs(name.length - unknown.length) >= limit) continue;
    const distance = editDistance(unknown.toLowerCase(), name.toLowerCase());
    if (distance < limit) [nearest, limit] = [name, distance];
  }
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  const ranked = known.length > MOST_LISTED ? byLikeness(unknown, known) : known;
  const listed = ranked.slice(0, MOST_LISTED).map((name) => `"${name}"`);
  return `Use one of ${listed.join(', ')}${known.length > listed.length ? ', …' : '.'}`;
}

/** Those that hold the unknown name come first, and within each sort those that fewer edits reach. */
function byLikeness(unknown: string, known: readonly string[]): string[] {
  // The time that edits take grows with the length, which has no limit.
  const wanted = unknown.slice(0, 64).toLowerCase();
  return known
    .map((name) => {
      const lower = name.toLowerCase();
      return { name, lacks: Number(!lower.includes(wanted)), edits: editDistance(wanted, lower) };
    })
    .sort((a, b) => a.lacks - b.lacks || a.edits - b.edits)
    .map(({ name }) => name);
}

/** Levenshtein distance, with a swap of neighbours counted as one edit. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(last[j]! + 1, row[j - 1]! + 1, replace, swapped ? beforeLast[j - 2]! + 1 : replace);
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length]!;
}
