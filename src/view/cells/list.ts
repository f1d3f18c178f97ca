import { clamp } from '../../core/math/index.ts';
import type { Region } from './region.ts';
import type { Style } from './style.ts';
import { type Text, widthOf } from './text.ts';

/** How a {@link List} looks and behaves this frame. */
export interface ListOptions {
  /** Whether it takes keys. The mouse always reaches it. True by default. */
  focused?: boolean;
  /** The rows that each item takes. 1 by default. */
  itemHeight?: number;
  /** Laid over the selected item while the list is focused. Inverse by default. */
  highlight?: Style;
  /** Drawn before the selected item, so that it shows with no colour. '› ' by default. */
  marker?: string;
  /** Shown when there are no items. */
  empty?: Text;
}

/** A menu or scrolling list. Keep it between frames, since it remembers what is selected. */
export class List {
  /** The index of the selected item. The list scrolls to it when it changes. */
  selected = 0;
  /** The index of the first item shown. */
  scroll = 0;
  #revealed = -1;

  /**
   * Draws the items that show, and returns the one chosen this frame by Enter or a click.
   * `show` returns an item's text, or draws in its row.
   */
  draw<T>(
    region: Region,
    items: readonly T[],
    show: (item: T, row: Region, selected: boolean) => Text | void = String,
    options: ListOptions = {},
  ): T | undefined {
    const { focused = true, highlight = { inverse: true }, marker = '› ' } = options;
    if (items.length === 0) {
      region.paragraph(options.empty, { dim: true });
      return undefined;
    }
    const itemHeight = Math.max(1, options.itemHeight ?? 1);
    const page = Math.max(1, Math.floor(region.height / itemHeight));
    const hidden = Math.max(0, items.length - page);
    const [body, rail] = region.columns(['*', hidden > 0 ? 1 : 0]);

    if (focused) this.#steer(region, items.length, page);
    this.selected = clamp(this.selected, 0, items.length - 1);
    if (this.selected !== this.#revealed)
      this.scroll = clamp(this.scroll, this.selected - page + 1, this.selected);
    this.#revealed = this.selected;
    this.scroll = clamp(scrollBar(region, rail, this.scroll, page, items.length), 0, hidden);

    let isChosen = focused && region.pressed('Enter');
    const indent = widthOf(marker);
    const shown = Math.min(page, items.length);
    const click = body.region(0, 0, body.width, shown * itemHeight).clicked();
    if (click) {
      this.selected = this.scroll + Math.floor(click.y / itemHeight);
      isChosen = true;
    }
    for (let place = 0; place < shown; place++) {
      const index = this.scroll + place;
      const isSelected = index === this.selected;
      const line = body.region(0, place * itemHeight, body.width, itemHeight);
      const row = line.region(indent, 0);
      const text = show(items[index]!, row, isSelected);
      if (text !== undefined && itemHeight === 1) row.write(0, 0, text);
      else if (text !== undefined) row.paragraph(text);
      if (isSelected) line.write(0, 0, marker, { dim: !focused });
      if (isSelected && focused) line.tint(highlight);
      else if (line.pointer) line.tint({ bold: true });
    }
    return isChosen ? items[this.selected] : undefined;
  }

  #steer(region: Region, count: number, page: number): void {
    if (region.pressed('ArrowDown')) this.selected = (this.selected + 1) % count;
    else if (region.pressed('ArrowUp')) this.selected = (this.selected + count - 1) % count;
    else if (region.pressed('PageDown')) this.selected += page;
    else if (region.pressed('PageUp')) this.selected -= page;
    else if (region.pressed('Home')) this.selected = 0;
    else if (region.pressed('End')) this.selected = count - 1;
    else return;
    this.#revealed = -1;
  }
}

/** Draws a scroll bar in `rail`, and returns `scroll` as the wheel or a drag has moved it. */
function scrollBar(region: Region, rail: Region, scroll: number, page: number, count: number): number {
  const hidden = count - page;
  if (hidden <= 0) return 0;
  const drag = rail.clicked() ?? rail.dragged();
  if (drag) scroll = Math.round((drag.y / Math.max(1, rail.height - 1)) * hidden);
  scroll = clamp(scroll + region.wheel(), 0, hidden);

  const thumb = Math.max(1, Math.floor((rail.height * page) / count));
  rail.fill('│', { dim: true });
  rail.region(0, Math.round(((rail.height - thumb) * scroll) / hidden), 1, thumb).fill('┃');
  return scroll;
}
