import type { Log } from '../../core/log/index.ts';
import type { Shot } from '../cameras/index.ts';
import { grown } from './arrays.ts';
import { STYLE_MASK } from './instances.ts';
import type { Wardrobe } from './looks.ts';
import { RadixSort } from './radix-sort.ts';
import { GROUP } from './styles.ts';
import type { Table } from './table.ts';

/** Every camera sees this layer. */
export const DEBUG_LAYER = 0x7fffffff;

/**
 * A group that needs a picture of its own leaves marks among the instances, with these in place of
 * their turn: OPEN, its members, then OPEN, its masks and APPLY_MASK if it has any, then CLOSE.
 */
export const OPEN = 0;
export const APPLY_MASK = 1;
export const CLOSE = 2;

/** Each level of such groups takes a texture the size of the canvas. */
const DEEPEST_PICTURE = 8;
const MOST_MARKS_PER_GROUP = 4;
const LOWEST = -0x80000000;
const HIGHEST = 0x7fffffff;
/** What is to be done for a group once the list above it on the stack has run out. */
const PLAIN_END = 0;
const MEMBERS_END = 1;
const MASKS_END = 2;

interface KeyRanges {
  readonly lowest: number;
  readonly highest: number;
  readonly farthest: number;
  readonly nearest: number;
  readonly layersRise: boolean;
}

/** Puts one shot's instances in drawing order: by layer, then by y where asked, then as they came. */
export class Ordering {
  readonly #table: Table;
  readonly #wardrobe: Wardrobe;
  readonly #log: Log;
  /** These are indexed by item, which is an instance's first place in its shot. */
  #layers: Int32Array = new Int32Array(0);
  #depths: Int32Array = new Int32Array(0);
  #unsorted: Int32Array = new Int32Array(0);
  readonly #sort = new RadixSort();
  readonly #stack: number[] = [];

  constructor(table: Table, wardrobe: Wardrobe, log: Log) {
    this.#table = table;
    this.#wardrobe = wardrobe;
    this.#log = log;
  }

  /** Rearranges the instances from `start` on, and drops those on layers that the camera doesn't see. */
  arrange(start: number, { camera: { minLayer, maxLayer } }: Shot): void {
    const { styles, groups } = this.#wardrobe;
    const table = this.#table;
    if (minLayer > LOWEST || maxLayer < HIGHEST) this.#dropLayers(start, minLayer, maxLayer);
    if (!styles.mayNeedSorting) return;
    const count = table.count - start;
    const { lowest, highest, farthest, nearest, layersRise } = this.#findKeys(start, count);
    if (layersRise && nearest === 0 && groups.count === 0) return;

    const sort = this.#sort;
    sort.reset(count);
    sort.sortBy(this.#depths, farthest - 1, nearest);
    sort.sortBy(this.#layers, lowest, highest);
    this.#unsorted = grown(this.#unsorted, count * 4);
    this.#unsorted.set(table.ints.subarray(start * 4, table.count * 4));
    if (groups.count === 0) {
      for (let i = 0, { order } = sort, { ints } = table, unsorted = this.#unsorted; i < count; i++)
        copyInstance(unsorted, order[i]!, ints, start + i);
      return;
    }
    table.count = start;
    table.reserve(count + groups.count * MOST_MARKS_PER_GROUP);
    this.#writeGrouped(sort.order, count);
  }

  /** A group's members go by the group's layer. */
  #dropLayers(start: number, minLayer: number, maxLayer: number): void {
    const { layer: layers, group } = this.#wardrobe.styles;
    const { ints, count } = this.#table;
    let kept = start;
    for (let instance = start; instance < count; instance++) {
      const style = ints[instance * 4 + 3]! & STYLE_MASK;
      const layer = layers[style]!;
      const seen = (layer >= minLayer && layer <= maxLayer) || layer === DEBUG_LAYER || group[style] !== 0;
      if (seen) copyInstance(ints, instance, ints, kept++);
    }
    this.#table.count = kept;
  }

  /** A depth is 0 unless its item is y-sorted, and then grows towards the bottom of the world. */
  #findKeys(start: number, count: number): KeyRanges {
    const { layer: layerOf, ySort } = this.#wardrobe.styles;
    const { ints } = this.#table;
    const layers = (this.#layers = grown(this.#layers, count));
    const depths = (this.#depths = grown(this.#depths, count));
    const top = HIGHEST;
    const styleMask = STYLE_MASK;
    let lowest = top;
    let highest = ~top;
    let farthest = top;
    let nearest = 0;
    let layersRise = true;
    for (let item = 0, at = start * 4; item < count; item++, at += 4) {
      const style = ints[at + 3]! & styleMask;
      const layer = (layers[item] = layerOf[style]!);
      const depth = (depths[item] = (top - ints[at + 1]!) & -ySort[style]!);
      if (layer < highest) layersRise = false;
      else highest = layer;
      if (layer < lowest) lowest = layer;
      if (depth < farthest && depth !== 0) farthest = depth;
      if (depth > nearest) nearest = depth;
    }
    return { lowest, highest, farthest, nearest, layersRise };
  }

  /** Walks the tree of groups with a stack of its own, as the tree may be of any depth. */
  #writeGrouped(order: Int32Array, count: number): void {
    const { styles, groups } = this.#wardrobe;
    const next = this.#depths;
    const stack = this.#stack;
    let item = -1;
    for (let i = count - 1; i >= 0; i--) {
      const member = order[i]!;
      const owner = styles.group[this.#styleOf(member)]!;
      const list = owner > 0 ? 'members' : 'masks';
      const group = owner === 0 ? undefined : groups.at(Math.abs(owner));
      next[member] = group ? group[list] : item;
      if (group) group[list] = member;
      else item = member;
    }

    for (let height = 0, pictures = 0; item >= 0 || height > 0;) {
      if (item >= 0) {
        const style = this.#styleOf(item);
        if (styles.sheet[style] !== GROUP) {
          copyInstance(this.#unsorted, item, this.#table.ints, this.#table.count++);
          item = next[item]!;
          continue;
        }
        const { opacity, isMasked, members, masks } = groups.at(style);
        const isEmpty = members < 0 || (isMasked && masks < 0);
        let needsPicture = !isEmpty && (opacity < 1 || isMasked || styles.material[style] !== 0);
        if (needsPicture && pictures === DEEPEST_PICTURE) {
          this.#log.warnOnce(`Groups fade, mask and blend only ${DEEPEST_PICTURE} deep.`);
          needsPicture = false;
        }
        if (needsPicture) {
          this.#mark(style, OPEN);
          pictures++;
        }
        stack[height++] = item;
        stack[height++] = needsPicture ? MEMBERS_END : PLAIN_END;
        item = isEmpty ? -1 : members;
        continue;
      }
      const ending = stack[height - 1]!;
      const style = this.#styleOf(stack[height - 2]!);
      const group = groups.at(style);
      if (ending === MEMBERS_END && group.isMasked) {
        this.#mark(style, OPEN);
        stack[height - 1] = MASKS_END;
        item = group.masks;
        continue;
      }
      if (ending === MASKS_END) this.#mark(style, APPLY_MASK);
      if (ending !== PLAIN_END) {
        this.#mark(style, CLOSE);
        pictures--;
      }
      const outer = styles.group[style]!;
      if (outer !== 0) groups.at(outer).cover(group.left, group.top, group.right, group.bottom);
      item = next[stack[(height -= 2)]!]!;
    }
  }

  #styleOf(item: number): number {
    return this.#unsorted[item * 4 + 3]! & STYLE_MASK;
  }

  #mark(style: number, mark: number): void {
    const at = this.#table.count++ * 4;
    this.#table.ints[at + 2] = mark;
    this.#table.ints[at + 3] = style;
  }
}

function copyInstance(from: Int32Array, source: number, to: Int32Array, target: number): void {
  const read = source << 2;
  const write = target << 2;
  to[write] = from[read]!;
  to[write | 1] = from[read | 1]!;
  to[write | 2] = from[read | 2]!;
  to[write | 3] = from[read | 3]!;
}
