import type { Style } from '../materials/index.ts';
import type { Kind, Pipelines } from './pipelines.ts';
import type { GeometryPool, Piece } from './pool.ts';

/** Items that one instanced call can draw. */
export interface Batch {
  /** Small, and taken again by a later batch. */
  readonly id: number;
  readonly key: string;
  readonly piece: Piece;
  readonly style: Style;
  readonly kind: Kind;
  /** Which of the renderer's stages its items are on. */
  readonly stage: number;
  users: number;
}

export class Batches {
  readonly byId: (Batch | undefined)[] = [];
  readonly #byKey = new Map<string, Batch>();
  readonly #freeIds: number[] = [];
  readonly #pool: GeometryPool;
  readonly #pipelines: Pipelines;
  #order: Batch[] = [];
  #isSorted = true;

  constructor(pool: GeometryPool, pipelines: Pipelines) {
    this.#pool = pool;
    this.#pipelines = pipelines;
  }

  /** Those that are alike lie together, so that little changes from one call to the next. */
  get order(): readonly Batch[] {
    if (!this.#isSorted) this.#order = this.#order.filter(({ users }) => users > 0).sort(compare);
    this.#isSorted = true;
    return this.#order;
  }

  /** The caller becomes one of its users. */
  take(piece: Piece, style: Style, stage: number): Batch {
    const key = `${piece.id} ${style.id} ${stage}`;
    let batch = this.#byKey.get(key);
    if (!batch) {
      const id = this.#freeIds.pop() ?? this.byId.length;
      const kind = this.#pipelines.kindOf(piece.page.layout, style);
      this.byId[id] = batch = { id, key, piece, style, kind, stage, users: 0 };
      this.#byKey.set(key, batch);
      this.#order.push(batch);
      this.#isSorted = false;
      piece.users++;
    }
    batch.users++;
    return batch;
  }

  release(batch: Batch): void {
    if (--batch.users > 0) return;
    this.#byKey.delete(batch.key);
    this.byId[batch.id] = undefined;
    this.#freeIds.push(batch.id);
    this.#isSorted = false;
    this.#pool.release(batch.piece);
    batch.kind.users--;
  }
}

/** Masked meshes go last, since discarding keeps a GPU from testing depth early. */
function compare(a: Batch, b: Batch): number {
  return (
    Number(a.style.alphaMode === 'mask') - Number(b.style.alphaMode === 'mask') ||
    a.kind.id - b.kind.id ||
    a.stage - b.stage ||
    a.piece.page.id - b.piece.page.id ||
    a.style.id - b.style.id ||
    a.piece.id - b.piece.id
  );
}
