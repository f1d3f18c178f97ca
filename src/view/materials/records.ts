import { Table } from '../render/index.ts';
import type { Draft } from './draft.ts';
import type { Pool, Shared } from './pool.ts';
import type { Style } from './styles.ts';
import { WordMap } from './word-map.ts';

/** A material, as a mesh is drawn with it. After its last release, the same object may come back as another. */
export interface Look {
  /** Its first texel in the table of materials. */
  readonly record: number;
  readonly style: Style;
  /** To add to the mesh's bounds, in its own units. */
  readonly margin: number;
  /** Call it once for each time that the look was given. */
  release(): void;
}

/** A place in the table, which serves one look after another. */
class Place implements Look {
  readonly record: number;
  readonly key: Int32Array;
  shared: Shared<Style>;
  style: Style;
  margin = 0;
  users = 0;
  hash = 0;
  next: Place | undefined = undefined;
  /** Links the places that were released this frame, or else the free ones of its size. */
  following: Place | undefined = undefined;
  isListed = false;
  readonly #released: { first: Place | undefined };

  constructor(record: number, length: number, shared: Shared<Style>, released: { first: Place | undefined }) {
    this.record = record;
    this.key = new Int32Array(length);
    this.shared = shared;
    this.style = shared.value;
    this.#released = released;
  }

  release(): void {
    if (this.users === 0 || --this.users > 0 || this.isListed) return;
    this.isListed = true;
    this.following = this.#released.first;
    this.#released.first = this;
  }
}

/** The table of materials, in which equal looks share a record. */
export class Records {
  table: Table = new Table('materials');
  readonly #pool: Pool;
  readonly #live = new WordMap<Place>();
  readonly #released: { first: Place | undefined } = { first: undefined };
  /** By size in texels. */
  #free: (Place | undefined)[] = [];

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  get count(): number {
    return this.#live.size;
  }

  /** `length` is what closing the draft gave. */
  take(draft: Draft, length: number, style: Shared<Style>): Look {
    const place = this.#live.find(draft.ints, length) ?? this.#add(draft, length, style);
    place.users++;
    return place;
  }

  /** Only now are released records reused, so that none changes under a frame that still draws it. */
  endFrame(): void {
    let place = this.#released.first;
    if (!place) return;
    this.#released.first = undefined;
    while (place) {
      const following: Place | undefined = place.following;
      place.isListed = false;
      if (place.users === 0) {
        const texels = place.key.length >> 2;
        this.#live.delete(place);
        this.#pool.release(place.shared);
        place.following = this.#free[texels];
        this.#free[texels] = place;
      }
      place = following;
    }
    if (this.#live.size > 0) return;
    this.#live.clear();
    this.#free = [];
    this.table.count = 0;
    if (this.table.texture?.height === 1) return;
    this.table.release();
    this.table = new Table('materials');
  }

  #add({ ints, floats, texels }: Draft, length: number, style: Shared<Style>): Place {
    const { table } = this;
    let place = this.#free[texels];
    if (place) this.#free[texels] = place.following;
    else {
      table.reserve(texels);
      place = new Place(table.count, length, style, this.#released);
      table.count += texels;
    }
    const { record, key } = place;
    for (let i = 0; i < length; i++) key[i] = ints[i]!;
    for (let i = 0; i < texels * 4; i++) table.ints[record * 4 + i] = ints[i]!;
    table.touch(record, record + texels);
    place.shared = style;
    place.style = style.value;
    place.margin = floats[length - 1]!;
    this.#pool.hold(style);
    this.#live.add(place);
    return place;
  }
}
