import type { Vec2 } from '../../core/math/index.ts';
import type { Area } from '../cameras/index.ts';

/** A group's state while one shot is put together. Its bounds are in canvas pixels. */
export class Group {
  opacity = 1;
  /** It has a mask, though perhaps none in sight. */
  isMasked = false;
  /** The first of its members and of its masks, each the head of a list of items, or -1. */
  members = -1;
  masks = -1;
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  shot = -1;

  include({ x, y }: Vec2, radius: number): void {
    this.cover(x - radius, y - radius, x + radius, y + radius);
  }

  cover(left: number, top: number, right: number, bottom: number): void {
    this.left = Math.min(this.left, left);
    this.top = Math.min(this.top, top);
    this.right = Math.max(this.right, right);
    this.bottom = Math.max(this.bottom, bottom);
  }

  /** Its bounds in whole pixels, inside `area`. The size is 0 if nothing is left. */
  clip(area: Area, out: { -readonly [K in keyof Area]: number }): void {
    out.left = Math.max(Math.floor(this.left), area.left);
    out.top = Math.max(Math.floor(this.top), area.top);
    out.width = Math.max(Math.min(Math.ceil(this.right), area.left + area.width) - out.left, 0);
    out.height = Math.max(Math.min(Math.ceil(this.bottom), area.top + area.height) - out.top, 0);
  }
}

/** Groups by style. */
export class Groups {
  readonly #byStyle = new Map<number, Group>();
  #shot = 0;
  /** How many have been asked for in this shot. */
  count = 0;

  /** Empties them all. */
  nextShot(): void {
    this.#shot++;
    this.count = 0;
  }

  at(style: number): Group {
    let group = this.#byStyle.get(style);
    if (!group) this.#byStyle.set(style, (group = new Group()));
    if (group.shot !== this.#shot) {
      group.shot = this.#shot;
      this.count++;
      group.isMasked = false;
      group.members = group.masks = -1;
      group.left = group.top = Infinity;
      group.right = group.bottom = -Infinity;
    }
    return group;
  }
}
