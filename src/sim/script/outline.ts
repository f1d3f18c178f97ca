// Carries a position over an edit. It is stored with an outline of the steps that it refers to, and where the present
// steps have another, the two are matched as a diff matches lines.
import { Hasher } from '../../core/schema/index.ts';
import { placeAt } from './run.ts';
import type { Node, Place } from './step.ts';

/** A label outweighs any likely run of steps that merely look alike. */
const LABEL_WEIGHT = 1000;
/** How much more a step that is unchanged weighs than one that is only of the same kind. */
const LIKENESS_WEIGHT = 3;

/** A line for each step: its depth, a short hash of what it was given, and its kind. */
export function outlineOf(nodes: readonly Node[]): string {
  const lines = nodes.map(({ depth, step: { kind, given } }) => {
    const hasher = new Hasher();
    hasher.string(JSON.stringify(given) ?? '');
    return `${depth} ${hasher.finish().slice(0, 4)} ${kind.replaceAll('\n', ' ')}`;
  });
  return lines.join('\n');
}

interface Line {
  readonly index: number;
  readonly kind: string;
  readonly children: Line[];
  /** Its own text, and that of all beneath it. */
  readonly texts: Set<string>;
}

function parse(outline: string): Line[] {
  const above: Line[] = [];
  return outline.split('\n').map((text, index) => {
    const [depth, , ...words] = text.split(' ');
    const line: Line = { index, kind: words.join(' '), children: [], texts: new Set() };
    above.splice(Number(depth));
    above.at(-1)?.children.push(line);
    above.push(line);
    for (const { texts } of above) texts.add(text);
    return line;
  });
}

/** 0 for two steps that can't be the same one. */
function weightOf(a: Line, b: Line): number {
  if (a.kind !== b.kind) return 0;
  if (a.kind.startsWith('label ')) return LABEL_WEIGHT;
  const shared = [...a.texts].filter((text) => b.texts.has(text)).length;
  return 1 + (LIKENESS_WEIGHT * 2 * shared) / (a.texts.size + b.texts.size);
}

type Pair = readonly [old: Line, now: Line];

/** The heaviest pairing that keeps the order of both. */
function pairInOrder(old: readonly Line[], now: readonly Line[]): Pair[] {
  const best = Array.from({ length: old.length + 1 }, () => new Float64Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--)
      best[i]![j] = Math.max(
        weightOf(old[i]!, now[j]!) + best[i + 1]![j + 1]!,
        best[i + 1]![j]!,
        best[i]![j + 1]!,
      );
  }
  const pairs: Pair[] = [];
  for (let i = 0, j = 0; i < old.length && j < now.length;) {
    const weight = weightOf(old[i]!, now[j]!);
    if (weight > 0 && best[i]![j] === weight + best[i + 1]![j + 1]!) pairs.push([old[i++]!, now[j++]!]);
    else if (best[i]![j] === best[i + 1]![j]) i++;
    else j++;
  }
  return pairs;
}

/** The most alike are paired first. */
function pairFreely(old: readonly Line[], now: readonly Line[]): Pair[] {
  const candidates = old
    .flatMap((a) => now.map((b) => ({ a, b, weight: weightOf(a, b) })))
    .sort((x, y) => y.weight - x.weight);
  const taken = new Set<Line>();
  const pairs: Pair[] = [];
  for (const { a, b, weight } of candidates) {
    if (weight === 0 || taken.has(a) || taken.has(b)) continue;
    taken.add(a).add(b);
    pairs.push([a, b]);
  }
  return pairs;
}

/** How the steps of an earlier outline lie among the present ones. */
export class Edit {
  /** By a step's old index: itself. */
  readonly #kept = new Map<number, Node>();
  /** For one that has gone from a series: the step after the last before it that is still there. */
  readonly #heirs = new Map<number, Node>();
  readonly #nodes: readonly Node[];

  constructor(oldOutline: string, nodes: readonly Node[]) {
    this.#nodes = nodes;
    this.#match(parse(oldOutline)[0]!, parse(outlineOf(nodes))[0]!);
  }

  /** The same position among the present steps. `clock` is when a step that it moves on to starts. */
  carry(places: readonly Place[], clock: number): Place[] {
    return places.flatMap((place) => {
      const kept = this.#kept.get(place.step);
      const heir = this.#heirs.get(place.step);
      return kept ? { ...place, step: kept.index } : heir ? placeAt(heir, clock) : [];
    });
  }

  #match(old: Line, now: Line): void {
    const node = this.#nodes[now.index]!;
    const { isUnordered } = node.step;
    this.#kept.set(old.index, node);
    const pairs = new Map((isUnordered ? pairFreely : pairInOrder)(old.children, now.children));
    let heir = isUnordered ? undefined : node.children[0];
    for (const child of old.children) {
      const twin = pairs.get(child);
      if (twin) this.#match(child, twin);
      else if (heir) this.#heirs.set(child.index, heir);
      if (twin && !isUnordered) heir = this.#nodes[twin.index]!.next;
    }
  }
}
