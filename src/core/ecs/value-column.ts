import { DEVELOPMENT } from '#mode';
import { fail } from '../errors/index.ts';
import { compareValues, formatPath, Intake } from '../schema/index.ts';
import type { ValuePlace } from './layout.ts';
import type { Participant } from './participant.ts';
import { containersOf, freeze, thaw } from './plain.ts';

/*
 * Lists, maps and their kin are handed to the rules as ordinary objects.
 *
 * Between systems a row holds a frozen value, which readers, snapshots and forks all share. A writing
 * accessor gets a draft, a copy to change in place; when the system ends, the draft is checked and
 * becomes the next frozen value. Nothing in this depends on whether a snapshot was taken.
 *
 * A blob may be too large to copy for each write, so there the world keeps its own array for good, and
 * it is a snapshot that takes the copy, if the array was written since the last.
 */

class Draft {
  live: unknown;
  /** Of a blob: an equal array that snapshots share, until the next write. */
  saved: unknown;
  /** Its position among the open drafts, or -1. */
  openAt = -1;
  /** Of a blob, in development: handed out for reading since `saved` was made. */
  lent = false;
  /** Set when it is opened, and kept up to date if rows move meanwhile. */
  row = 0;
  readonly column: ValueColumn;

  constructor(column: ValueColumn, saved: unknown) {
    this.column = column;
    this.live = column.isQueue ? [...(saved as unknown[])] : thaw(saved);
    this.saved = saved;
  }
}

class FreezingIntake extends Intake {
  override made<Container extends object>(container: Container): Container {
    return freeze(container);
  }
}

/** A frozen value in normal form. */
export function settled({ schema, path }: Pick<ValuePlace, 'schema' | 'path'>, input: unknown): unknown {
  return schema.accept(input, new FreezingIntake(path));
}

/** The drafts of one world that may have been changed since they were last checked. */
export class OpenDrafts {
  readonly #drafts: Draft[] = [];

  add(draft: Draft): void {
    draft.saved = undefined;
    if (draft.openAt < 0) draft.openAt = this.#drafts.push(draft) - 1;
  }

  drop(draft: Draft): void {
    if (draft.openAt < 0) return;
    const last = this.#drafts.pop()!;
    if (last !== draft) this.#drafts[(last.openAt = draft.openAt)] = last;
    draft.openAt = -1;
  }

  close(): void {
    while (this.#drafts.length > 0) {
      const draft = this.#drafts.at(-1)!;
      this.drop(draft);
      draft.column.close(draft);
    }
  }

  abandon(): void {
    while (this.#drafts.length > 0) this.#drafts.pop()!.openAt = -1;
  }
}

export class ValueColumn {
  items: unknown[];
  /** A list that only ever gains settled items, so a draft of it shares them. */
  readonly isQueue: boolean;
  readonly #place: ValuePlace;
  readonly #open: OpenDrafts;
  readonly #isBlob: boolean;
  readonly #isParticipant: boolean;

  constructor(place: ValuePlace, items: unknown[], open: OpenDrafts) {
    this.items = items;
    this.isQueue = 'isQueue' in place.schema;
    this.#place = place;
    this.#open = open;
    this.#isBlob = place.schema.kind === 'blob';
    this.#isParticipant = place.schema.kind === 'participant';
  }

  get(row: number, writable: boolean): unknown {
    const item = this.items[row];
    if (typeof item !== 'object' || item === null) return item;
    if (!writable && !this.#isBlob) return item instanceof Draft ? item.live : item;
    const draft = item instanceof Draft ? item : (this.items[row] = new Draft(this, item));
    draft.row = row;
    if (writable) this.#open.add(draft);
    else draft.lent = DEVELOPMENT;
    return draft.live;
  }

  /** Takes a copy. In `cards = cards.filter(…)` the cards stay themselves, so that one in hand can still be changed. */
  set(row: number, input: unknown): void {
    const item = this.items[row];
    const value = settled(this.#place, input);
    if (item instanceof Draft && item.live === input) return;
    const own = item instanceof Draft ? containersOf(item.live) : undefined;
    if (own && [...containersOf(input)].some((part) => own.has(part)))
      (item as Draft).live = thaw(input, own);
    else this.reset(row, value);
  }

  /** Replaces the row with a settled value, or with nothing. */
  reset(row: number, saved: unknown): void {
    const item = this.items[row];
    if (item instanceof Draft) {
      if (saved !== undefined && item.saved === saved && !item.lent) return;
      this.#open.drop(item);
    }
    this.items[row] = saved;
  }

  /** Takes the items with their rows moved. */
  replace(items: unknown[]): void {
    this.items = items;
    items.forEach((item, row) => item instanceof Draft && (item.row = row));
  }

  /** The row's value in normal form, to be looked at now and not kept. */
  peek(row: number): unknown {
    const item = this.items[row];
    if (!(item instanceof Draft)) return item;
    return this.#isBlob ? item.live : settled(this.#place, item.live);
  }

  /** A value equal to the row's that will never change. */
  save(row: number): unknown {
    const item = this.items[row];
    if (!(item instanceof Draft)) return this.#isParticipant && item ? (item as Participant).freeze() : item;
    if (item.openAt >= 0) return settled(this.#place, item.live);
    if (DEVELOPMENT && item.lent && item.saved !== undefined) this.#checkUnchanged(item);
    item.lent = false;
    if (item.saved === undefined) item.saved = settled(this.#place, item.live);
    return item.saved;
  }

  close(draft: Draft): void {
    if (this.#isBlob) return;
    this.items[draft.row] = this.isQueue ? freeze(draft.live as object) : settled(this.#place, draft.live);
    // So that a list which was kept too long, or a constant which was put in one, can't be changed unnoticed.
    if (DEVELOPMENT && !this.isQueue) containersOf(draft.live).forEach(freeze);
  }

  #checkUnchanged(draft: Draft): void {
    const difference = compareValues(draft.saved, draft.live);
    if (!difference) return;
    draft.saved = undefined;
    fail(
      'write-undeclared',
      `${formatPath(this.#place.path, difference.path)} was changed through a reading accessor, or one kept too long.`,
      'Reach it through write(…) in the system that changes it.',
    );
  }
}
