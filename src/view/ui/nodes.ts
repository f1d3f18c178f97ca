import type { AssetHandle } from '../../core/assets/index.ts';
import { Fragment, type Slot } from './fragment.ts';
import { slotsOf, UiNode, type Child } from './node.ts';
import type { Bound, Props, TextContent } from './props.ts';
import { same } from './style.ts';

/** Props may be left out. */
export type Contents = [props: Props, ...children: Child[]] | Child[];

function container(defaults: Props, contents: Contents): UiNode {
  const [first, ...rest] = contents;
  if ((first as object | undefined)?.constructor !== Object) return new UiNode(defaults, contents as Child[]);
  return new UiNode({ ...defaults, ...(first as Props) }, rest as Child[]);
}

/** A node that holds others, and has no look of its own. Props, if any, come first. */
export function box(...contents: Contents): UiNode {
  return container({}, contents);
}

/** A box whose children lie from top to bottom. Props, if any, come first. */
export function column(...contents: Contents): UiNode {
  return container({ flow: 'column' }, contents);
}

/** A box whose children lie side by side, centred from top to bottom. Props, if any, come first. */
export function row(...contents: Contents): UiNode {
  return container({ flow: 'row', align: 'center' }, contents);
}

/** A column on the theme's surface. */
export function panel(...contents: Contents): UiNode {
  return container({ part: 'panel' }, contents);
}

/** A column that shrinks to fit and scrolls the rest. */
export function scroll(...contents: Contents): UiNode {
  return container({ part: 'scroll', scroll: 'y' }, contents);
}

/** Takes whatever room is left. */
export function spacer(): UiNode {
  return new UiNode({ grow: 1 });
}

/** Text that wraps, and is never read as markup. A function is called each frame, for the latest. */
export function label(text: Bound<TextContent>, props?: Props): UiNode {
  return new UiNode({ text, shrink: 1, ...props });
}

/** Text that titles what follows it. */
export function heading(text: Bound<TextContent>, props?: Props): UiNode {
  return label(text, { part: 'heading', role: 'heading', ...props });
}

/**
 * An image, kept in proportion. A pixel of it is a unit, unless it is given a size. Without a `label`, screen
 * readers pass it by.
 */
export function image(handle: Bound<AssetHandle<'image'>>, props?: Props): UiNode {
  return new UiNode({ image: handle, fit: 'contain', role: props?.label ? 'img' : undefined, ...props });
}

/** Builds its children again whenever `value` gives something else. */
export function match<Value>(value: () => Value, make: (value: Value) => Child): Fragment {
  let last: [Value] | undefined;
  return new Fragment(() => {
    const now = value();
    if (last && same(now, last[0])) return undefined;
    last = [now];
    return slotsOf(make(now));
  });
}

/** Shows what `make` gives while the condition holds, and `otherwise` while it doesn't. */
export function when(condition: () => unknown, make: () => Child, otherwise?: () => Child): Fragment {
  return match(
    () => !!condition(),
    (holds) => (holds ? make() : otherwise?.()),
  );
}

/**
 * Children for each item of a list. An item keeps its nodes, and so its focus, while its key is in the list. By
 * default it is its own key. `latest` gives the item that has the key in this frame, for lists whose items are made
 * afresh.
 */
export function each<Item>(
  items: () => readonly Item[],
  make: (item: Item, index: number, latest: () => Item) => Child,
  keyOf: (item: Item, index: number) => unknown = (item) => item,
): Fragment {
  let made: Made<Item>[] = [];
  return new Fragment(() => {
    const now = items();
    if (now.length === made.length && now.every((item, i) => same(keyOf(item, i), made[i]!.key))) {
      made.forEach((kept, i) => (kept.item = now[i]!));
      return undefined;
    }
    const spare = new Map<unknown, Made<Item>[]>();
    for (const kept of made) {
      if (spare.has(kept.key)) spare.get(kept.key)!.push(kept);
      else spare.set(kept.key, [kept]);
    }
    made = now.map((item, index) => {
      const key = keyOf(item, index);
      const kept = spare.get(key)?.shift();
      if (kept) return Object.assign(kept, { item });
      const fresh: Made<Item> = { key, item, slots: [] };
      fresh.slots = slotsOf(make(item, index, () => fresh.item));
      return fresh;
    });
    return made.flatMap(({ slots }) => slots);
  });
}

interface Made<Item> {
  readonly key: unknown;
  item: Item;
  slots: Slot[];
}
