import { DEVELOPMENT } from '#mode';
import { fail } from '../../../core/errors/index.ts';
import { Fragment } from '../fragment.ts';
import { UiNode, type Child } from '../node.ts';
import type { Intent, Props } from '../props.ts';
import { clamp, same } from '../style.ts';
import { hold, type ValueOrGetter } from './field.ts';

/** A node's props, with a `list`'s items and selection. */
export interface ListProps<Item> extends Omit<Props, 'selected'> {
  /** Only those near the view are read. A row is made again when its item changes. */
  readonly items: ValueOrGetter<ArrayLike<Item>>;
  /** Default 40. */
  readonly rowHeight?: number;
  /** An index, or −1. */
  readonly selected?: ValueOrGetter<number>;
  /** Makes each row a control. Without it, rows may hold controls of their own. */
  readonly onSelect?: (item: Item, index: number) => void;
}

/** Rows that are kept beyond each end of the view, and beside the focus, for the arrows to find. */
const SPARE_ROWS = 1;

/** Scrolls through rows of one height. Only those in view exist. */
export function list<Item>(options: ListProps<Item>, make: (item: Item, index: number) => Child): UiNode {
  const { items, rowHeight = 40, selected = -1, onSelect, ...props } = options;
  if (DEVELOPMENT && !(rowHeight > 0 && rowHeight < Infinity))
    fail('ui-range', `A list's rows can't be ${rowHeight} high.`, 'Give a rowHeight above 0.');
  const chosen = hold(selected);
  let all: ArrayLike<Item> = [];
  let rows = new Map<number, { readonly item: Item; readonly node: UiNode }>();
  /** The row that Tab stops at, and whether it is yet to be given the focus. */
  let current: number | undefined;
  let seeking = false;
  let wanted = '';

  function rowOf(item: Item, index: number): UiNode {
    const select = () => {
      chosen.set(index);
      onSelect!(item, index);
    };
    const control: Props | undefined = onSelect && {
      role: 'option',
      selected: () => chosen.get() === index,
      skip: () => index !== stop(),
      onFocus: () => (current = index),
      onActivate: select,
    };
    const place = { left: 0, right: 0, top: index * rowHeight, height: rowHeight };
    const facts: Props = {
      part: 'listRow',
      role: 'listitem',
      position: index + 1,
      setSize: () => all.length,
    };
    return new UiNode({ ...facts, ...place, ...control }, make(item, index));
  }

  function firstInView(): number {
    return Math.floor((node.scroller?.at[1] ?? 0) / rowHeight);
  }

  /** The last that had the focus, unless that is elsewhere and the list has been scrolled away from it. */
  function stop(): number {
    const index = clamp(current ?? chosen.get(), 0, all.length - 1);
    const first = firstInView();
    const inView = index >= first && (index - first + 1) * rowHeight <= node.height + rowHeight;
    return inView || seeking || focusedRow() >= 0 ? index : Math.min(first + 1, all.length - 1);
  }

  function focusedRow(): number {
    const row = node.layer?.focused?.closest(({ parent }) => parent === content);
    return (row?.props.position ?? 0) - 1;
  }

  function indices(): number[] {
    const found = new Set<number>();
    const add = (first: number, last: number) => {
      for (let i = Math.max(0, first - SPARE_ROWS); i <= Math.min(all.length - 1, last + SPARE_ROWS); i++)
        found.add(i);
    };
    const first = firstInView();
    // A list that nothing limits is as tall as all its rows, and no more of them show than the layer holds.
    const height = Math.min(node.height, node.layer?.root.height ?? 0);
    const hidden = Math.max(0, Math.floor(-node.bounds.y / rowHeight));
    add(first + hidden, first + hidden + Math.ceil(height / rowHeight));
    for (const index of [focusedRow(), seeking ? current! : -1]) if (index >= 0) add(index, index);
    return [...found].toSorted((a, b) => a - b);
  }

  function onIntent(intent: Intent): boolean {
    const from = seeking ? current! : focusedRow();
    const page = Math.max(1, Math.floor(node.height / rowHeight) - 1);
    const steps: Partial<Record<Intent, number>> = {
      up: -1,
      down: 1,
      pageUp: -page,
      pageDown: page,
      first: -Infinity,
      last: Infinity,
    };
    if (!onSelect && from < 0 && (intent === 'first' || intent === 'last'))
      return node.scroller!.by(1, steps[intent]!);
    const to = clamp(from + (steps[intent] ?? 0), 0, all.length - 1);
    if (!onSelect || to === from) return false;
    current = to;
    seeking = true;
    node.layer!.ui.touch();
    return true;
  }

  const shown = new Fragment(() => {
    const now = indices();
    wanted = `${now}`;
    const stays = (index: number) => rows.has(index) && same(rows.get(index)!.item, all[index]);
    if (now.length === rows.size && now.every(stays)) return undefined;
    rows = new Map(now.map((i) => [i, stays(i) ? rows.get(i)! : { item: all[i]!, node: rowOf(all[i]!, i) }]));
    return [...rows.values()].map((row) => row.node);
  });
  const height = () => (all = typeof items === 'function' ? items() : items).length * rowHeight;
  const content: UiNode = new UiNode({ height }, shown);
  const node: UiNode = new UiNode(
    { part: 'list', role: onSelect ? 'listbox' : 'list', scroll: 'y', onIntent, ...props },
    content,
  );
  node.behavior = {
    settle() {
      const sought = seeking ? rows.get(current!)?.node : undefined;
      seeking = false;
      if (sought) {
        node.layer!.focus(sought);
        node.layer!.ui.cue('focus', sought);
      }
      return !!sought || wanted !== `${indices()}`;
    },
  };
  return node;
}
