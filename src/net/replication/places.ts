import { lowestBit, slotOf } from '../../core/ecs/index.ts';
import { Transform2, Transform3 } from '../../sim/transform/index.ts';
import type { Census } from './census.ts';
import type { Subject } from './subject.ts';

/** Cells this many apart share a key, which only makes a search look at more. */
const CELLS_ACROSS = 1024;

/** Where each root is. With a cell size, it also finds those near a point. */
export class Places {
  /** With a cell size: the entities that may have moved at the latest update. */
  readonly touched: Subject[] = [];
  readonly #census: Census;
  readonly #cellSize: number | undefined;
  readonly #cells = new Map<number, Set<Subject>>();
  readonly #keys = new Map<Subject, number>();

  constructor(census: Census, cellSize: number | undefined) {
    this.#census = census;
    this.#cellSize = cellSize;
  }

  /** Follows the census's latest update. With no cell size, a root is placed only when it is asked about. */
  update(): void {
    if (this.#cellSize === undefined) return;
    const { subjects, gone, touched } = this.#census;
    this.touched.length = 0;
    for (const subject of gone) this.#file(subject, undefined);
    for (const word of touched.words) {
      for (let bits = touched.wordAt(word); bits !== 0; bits &= bits - 1) {
        const subject = subjects[(word << 5) + lowestBit(bits)]!;
        this.touched.push(subject);
        this.#place(subject);
        this.#file(
          subject,
          subject.isPlaced && !subject.isScenery ? this.#keyAt(subject, 0, 0, 0) : undefined,
        );
      }
    }
  }

  /** Whether a root has a place, which its `x`, `y` and `z` then hold. */
  has(root: Subject): boolean {
    if (this.#cellSize === undefined && root.placedAt !== this.#census.tick) this.#place(root);
    return root.isPlaced;
  }

  /** Visits at least those within a cell's size of the point, but no scenery. */
  around(point: Point, visit: (root: Subject) => void): void {
    for (let x = -1; x <= 1; x++)
      for (let y = -1; y <= 1; y++)
        for (let z = -1; z <= 1; z++) this.#cells.get(this.#keyAt(point, x, y, z))?.forEach(visit);
  }

  #place(subject: Subject): void {
    const { world, scheme, tick } = this.#census;
    const solid = world.storage.existing(Transform3);
    const flat = world.storage.existing(Transform2);
    const slot = slotOf(subject.id);
    const isRoot = !subject.parent && subject.index >= scheme.resources.length;
    const store = !isRoot ? undefined : solid?.has(slot) ? solid : flat?.has(slot) ? flat : undefined;
    if (store) {
      const row = store.rowOf(slot);
      const x = store.columns[0]!.data[row]!;
      const y = store.columns[1]!.data[row]!;
      const z = store === solid ? store.columns[2]!.data[row]! : 0;
      if (subject.isPlaced && (x !== subject.x || y !== subject.y || z !== subject.z))
        subject.isScenery = false;
      subject.x = x;
      subject.y = y;
      subject.z = z;
    }
    subject.isPlaced = store !== undefined;
    subject.placedAt = tick;
  }

  #keyAt({ x, y, z }: Point, right: number, up: number, back: number): number {
    const size = this.#cellSize!;
    const mask = CELLS_ACROSS - 1;
    const column = (Math.floor(x / size) + right) & mask;
    const row = (Math.floor(y / size) + up) & mask;
    return (column * CELLS_ACROSS + row) * CELLS_ACROSS + ((Math.floor(z / size) + back) & mask);
  }

  #file(subject: Subject, key: number | undefined): void {
    const old = this.#keys.get(subject);
    if (old === key) return;
    const left = this.#cells.get(old!);
    if (left?.delete(subject) && left.size === 0) this.#cells.delete(old!);
    if (key === undefined) return void this.#keys.delete(subject);
    this.#keys.set(subject, key);
    this.#cells.set(key, (this.#cells.get(key) ?? new Set<Subject>()).add(subject));
  }
}

export type Point = Readonly<Pick<Subject, 'x' | 'y' | 'z'>>;
