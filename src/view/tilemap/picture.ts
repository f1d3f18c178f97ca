import { Rect } from '../../core/spatial/index.ts';
import type { Look } from './looks.ts';
import type { QuadList } from './quad-list.ts';
import { Scenery } from './scenery.ts';

export interface Repeats {
  readonly repeatX: boolean;
  readonly repeatY: boolean;
  /** In the layer's pixels. Without it the repeats never end. */
  readonly within?: Readonly<Rect> | undefined;
}

/** An image layer or a background: one quad, however often it repeats. */
export class Picture extends Scenery {
  readonly #look: Look;
  readonly #repeats: Repeats;

  constructor(look: Look, repeats: Repeats) {
    super('picture');
    this.#look = look;
    this.#repeats = repeats;
  }

  protected refresh(list: QuadList, sight: Readonly<Rect>): void {
    const { box, at, page } = this.#look;
    const { repeatX, repeatY, within } = this.#repeats;
    const { x, y, width, height } = within ?? sight;
    // In repeats from the picture's top left corner.
    const left = repeatX ? (x - box.x) / box.width : 0;
    const top = repeatY ? (box.y + box.height - y - height) / box.height : 0;
    const across = repeatX ? width / box.width : 1;
    const down = repeatY ? height / box.height : 1;
    list.origin.x = Math.floor(left) * box.width;
    list.origin.y = -Math.floor(top) * box.height;
    const isSeen = within ? Rect.overlaps(within, sight) : repeatX || repeatY || Rect.overlaps(box, sight);
    list.runs.length = 0;
    if (isSeen) list.runs.push(page, 1);

    // Whole repeats stay the same as the camera moves, so nothing need be sent.
    const fromX = within ? left - Math.floor(left) : 0;
    const fromY = within ? top - Math.floor(top) : 0;
    const toX = Math.fround(within || !repeatX ? fromX + across : Math.ceil(across) + 1);
    const toY = Math.fround(within || !repeatY ? fromY + down : Math.ceil(down) + 1);
    const { table } = list;
    if (table.floats[2] === toX && table.floats[3] === toY) return;
    table.floats.set([fromX, fromY, toX, toY]);
    table.ints[4] = at;
    table.touch(0, (table.count = 2));
  }
}
