import { kindsSoFar, tag, type Kind, type KindFinder } from '../../core/ecs/index.ts';

/** One run of a module's body, and the ids of the kinds that it declared. */
interface Run {
  readonly from: number;
  to: number;
  find: KindFinder;
}

/**
 * Knows which module declared each kind. A declaration lasts as long as the page, so without this a
 * component that an edit removed would still be found by its name.
 */
export class Declarations {
  readonly #runs: Run[] = [];
  readonly #latest = new Map<string, Run>();
  #open: Run | undefined;

  /** Call it at the top of a module with its file, and at the end with none. */
  mark(file?: string): void {
    // Ids follow the order of declaration, so a new kind's is the boundary.
    const { id } = tag('$Mark');
    const find = kindsSoFar();
    if (this.#open) Object.assign(this.#open, { to: id, find });
    this.#open = undefined;
    if (file === undefined) return;
    this.#runs.push((this.#open = { from: id, to: Infinity, find }));
    this.#latest.set(file, this.#open);
  }

  /** Narrows `find` to what the latest runs of these files declared, and what no marked module did. */
  finderFor(files: readonly string[], find: KindFinder): KindFinder {
    const current = files.flatMap((file) => this.#latest.get(file) ?? []);
    const known = new Map<string, Kind | undefined>();
    const search = (name: string): Kind | undefined => {
      const kind = find(name);
      const run = this.#runs.find((one) => isFrom(one, kind));
      if (!run || current.includes(run)) return kind;
      return current.find((one) => isFrom(one, one.find(name)))?.find(name);
    };
    return (name) => {
      if (!known.has(name)) known.set(name, search(name));
      return known.get(name);
    };
  }
}

function isFrom({ from, to }: Run, kind: Kind | undefined): boolean {
  return kind !== undefined && kind.id > from && kind.id < to;
}
