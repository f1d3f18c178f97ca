import type { Log } from '../../core/log/index.ts';
import type { Shot } from '../cameras/index.ts';
import { grown } from './arrays.ts';
import { STYLE_MASK } from './instances.ts';
import type { Wardrobe } from './looks.ts';
import { radixSort } from './radix-sort.ts';
import { GROUP } from './styles.ts';
import type { Table } from './table.ts';

/** Every camera sees this layer. */
export const DEBUG_LAYER = 0x7fffffff;

/**
 * A group that needs a picture of its own leaves marks among the instances, with these in place of
 * their turn: OPEN, its members, then OPEN, its masks and APPLY_MASK if it has any, then CLOSE.
 */
export const [OPEN, APPLY_MASK, CLOSE] = [0, 1, 2];

/** Each level of such groups takes a texture the size of the canvas. */
const DEEPEST_PICTURE = 8;
const MOST_MARKS_PER_GROUP = 4;
const [LOWEST, HIGHEST] = [-0x80000000, 0x7fffffff];
/** What is to be done for a group once the list above it on the stack has run out. */
const [PLAIN_END, MEMBERS_END, MASKS_END] = [0, 1, 2];

/** Puts one shot's instances in drawing order: by layer, then by y where asked, then as they came. */
export class Ordering {
  readonly #table: Table;
  readonly #wardrobe: Wardrobe;
  readonly #log: Log;
  /** These are indexed by item, which is an instance's first place in its shot. */
  #layers: Int32Array = new Int32Array(0);
  #depths: Int32Array = new Int32Array(0);
  #unsorted: Int32Array = new Int32Array(0);
  #order: Int32Array = new Int32Array(0);
  #spare: Int32Array = new Int32Array(0);
  readonly #stack: number[] = [];

  constructor(table: Table, wardrobe: Wardrobe, log: Log) {
    this.#table = table;
    this.#wardrobe = wardrobe;
    this.#log = log;
  }

  /** Rearranges the instances from `start` on, and drops those on layers that the camera doesn't see. */
  arrange(start: number, { camera: { minLayer, maxLayer } }: Shot): void {
    const { styles } = this.#wardrobe;
    if (!styles.mayNeedSorting && minLayer === LOWEST && maxLayer === HIGHEST) return;
    const table = this.#table;
    const total = table.count - start;
    const layers = (this.#layers = grown(this.#layers, total));
    const depths = (this.#depths = grown(this.#depths, total));
    let order = (this.#order = grown(this.#order, total));
    this.#spare = grown(this.#spare, total);

    const { ints } = table;
    const { layer: layerOf, ySort, group, sheet } = styles;
    const mayHaveGroups = styles.mayNeedBatching;
    let count = 0;
    let grouped = 0;
    let lowest = HIGHEST;
    let highest = LOWEST;
    let farthest = HIGHEST;
    let nearest = 0;
    let layersRise = true;
    for (let item = 0, at = start * 4; item < total; item++, at += 4) {
      const style = ints[at + 3]! & STYLE_MASK;
      const layer = layerOf[style]!;
      if ((layer < minLayer || layer > maxLayer) && layer !== DEBUG_LAYER && group[style] === 0) continue;
      if (mayHaveGroups && (group[style] !== 0 || sheet[style] === GROUP)) grouped++;
      if (layer < highest) layersRise = false;
      else highest = layer;
      if (layer < lowest) lowest = layer;
      let depth = 0;
      if (ySort[style] !== 0) {
        depth = HIGHEST - ints[at + 1]!;
        if (depth < farthest) farthest = depth;
        if (depth > nearest) nearest = depth;
      }
      layers[item] = layer;
      depths[item] = depth;
      order[count++] = item;
    }
    if (count === total && layersRise && nearest === 0 && grouped === 0) return;

    if (nearest > 0) order = this.#sort(depths, farthest - 1, nearest, order, count, total);
    if (highest > lowest) order = this.#sort(layers, lowest, highest, order, count, total);
    const unsorted = (this.#unsorted = grown(this.#unsorted, total * 4));
    unsorted.set(ints.subarray(start * 4, table.count * 4));
    table.count = start;
    table.reserve(count + grouped * MOST_MARKS_PER_GROUP);
    if (grouped > 0) this.#writeGrouped(order, count);
    else this.#write(order, count);
  }

  /** A key below `lowest` counts as that. The fewer bits the keys span, the fewer passes they take. */
  #sort(
    keys: Int32Array,
    lowest: number,
    highest: number,
    order: Int32Array,
    count: number,
    total: number,
  ): Int32Array {
    for (let item = 0; item < total; item++) keys[item] = Math.max(keys[item]!, lowest) - lowest;
    return radixSort(keys, highest - lowest, order, order === this.#order ? this.#spare : this.#order, count);
  }

  #write(order: Int32Array, count: number): void {
    for (let i = 0; i < count; i++) this.#append(order[i]!);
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
          this.#append(item);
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

  #append(item: number): void {
    const { ints } = this.#table;
    const unsorted = this.#unsorted;
    const at = this.#table.count++ * 4;
    ints[at] = unsorted[item * 4]!;
    ints[at + 1] = unsorted[item * 4 + 1]!;
    ints[at + 2] = unsorted[item * 4 + 2]!;
    ints[at + 3] = unsorted[item * 4 + 3]!;
  }

  #mark(style: number, mark: number): void {
    const at = this.#table.count++ * 4;
    this.#table.ints[at + 2] = mark;
    this.#table.ints[at + 3] = style;
  }
}
