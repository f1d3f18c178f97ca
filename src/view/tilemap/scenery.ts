import type { Rect } from '../../core/spatial/index.ts';
import { QuadList } from './quad-list.ts';

/** A layer of any kind. It has a list for each camera that sees it. */
export abstract class Scenery {
  protected readonly lists: QuadList[] = [];
  readonly #entry: QuadList['entry'];
  #frame = -1;
  #taken = 0;

  constructor(entry: QuadList['entry']) {
    this.#entry = entry;
  }

  /** For the frame's next camera, which sees that much of the layer's pixels. */
  listFor(sight: Readonly<Rect>, frame: number): QuadList {
    if (frame !== this.#frame) this.#taken = 0;
    this.#frame = frame;
    const list = (this.lists[this.#taken++] ??= new QuadList(this.#entry));
    this.refresh(list, sight);
    return list;
  }

  release(): void {
    for (const list of this.lists.splice(0)) list.release();
  }

  protected abstract refresh(list: QuadList, sight: Readonly<Rect>): void;
}
