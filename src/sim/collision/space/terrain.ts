import type { Vec2 } from '../../../core/math/index.ts';
import { Rect } from '../../../core/spatial/index.ts';
import { BoxTree } from './box-tree.ts';
import { Ids } from './lists.ts';
import { BOX, type Probe } from './probe.ts';

/** A segment or a convex polygon, in its collider's own space. */
export interface Fragment {
  readonly points: readonly Readonly<Vec2>[];
  readonly oneWay: boolean;
}

/** Things that never move, found by place. They come in the same order in every run. */
export class Atlas<Item> {
  readonly #items: readonly Item[];
  readonly #tree = new BoxTree();
  readonly #found = new Ids();

  constructor(items: readonly Item[], boundsOf: (item: Item) => Readonly<Rect>) {
    this.#items = items;
    const tree = this.#tree;
    tree.reserve(items.length);
    items.forEach((item, id) => {
      const { x, y, width, height } = boundsOf(item);
      tree.boxes.set([x, y, x + width, y + height], id * BOX);
      tree.moved(id);
    });
  }

  /** Returns how many the probe meets. `found` gives each. */
  search(probe: Probe): number {
    this.#found.count = 0;
    this.#tree.search(probe, this.#found);
    return this.#found.count;
  }

  found(index: number): Item {
    return this.#items[this.#found.items[index]!]!;
  }
}

/** A part of a terrain, which is indexed only when something first comes near it. */
export class Region {
  readonly bounds: Readonly<Rect>;
  readonly #list: (filled: boolean) => readonly Fragment[];
  #edges: Atlas<Fragment> | undefined;
  #fill: Atlas<Fragment> | undefined;

  /** `list` gives the edges, or with `filled` the pieces that overlaps are tested against. */
  constructor(bounds: Readonly<Rect>, list: (filled: boolean) => readonly Fragment[]) {
    this.bounds = bounds;
    this.#list = list;
  }

  fragments(filled: boolean): Atlas<Fragment> {
    return filled ? (this.#fill ??= this.#index(true)) : (this.#edges ??= this.#index(false));
  }

  #index(filled: boolean): Atlas<Fragment> {
    return new Atlas(this.#list(filled), ({ points }) => Rect.fromPoints(points));
  }
}

/** The shape of a chain or of a tile layer: many fragments, which move as one. */
export class Terrain {
  readonly regions: Atlas<Region>;
  readonly bounds: Readonly<Rect>;
  /** Its edges have the solid on their left, and block from their right alone. */
  readonly sided: boolean;

  constructor(regions: readonly Region[], sided: boolean) {
    this.regions = new Atlas(regions, ({ bounds }) => bounds);
    this.bounds = regions.reduce(
      (all, { bounds }) => Rect.union(all, bounds),
      regions[0]?.bounds ?? Rect.create(),
    );
    this.sided = sided;
  }

  hasEdgeIn(probe: Probe): boolean {
    for (let i = this.regions.search(probe); i > 0; i--) {
      if (
        this.regions
          .found(i - 1)
          .fragments(false)
          .search(probe) > 0
      )
        return true;
    }
    return false;
  }
}

export function edgesOf(points: readonly Readonly<Vec2>[], oneWay: boolean): Fragment[] {
  return points.slice(1).map((to, i) => ({ points: [points[i]!, to], oneWay }));
}

export function chainTerrain(points: readonly Readonly<Vec2>[]): Terrain {
  return new Terrain([new Region(Rect.fromPoints(points), () => edgesOf(points, false))], false);
}
