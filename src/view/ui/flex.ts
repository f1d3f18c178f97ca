import { clamp, sidesOf, type Justify, type Length, type Sides, type Style } from './style.ts';

/** Along X, then along Y. A size of NaN is for the content to decide. */
export type Pair = readonly [number, number];
type Axis = 0 | 1;

type Measured = Readonly<Record<'size' | 'room' | 'low' | 'high' | 'result', Pair>>;

/** What layout reads and writes. */
export abstract class FlexBox {
  /** From its parent's top left, before any scrolling or offset. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** @internal How far its children reach from the corner where they start, with the padding. */
  extent: Pair = [0, 0];
  /** @internal Its size under each set of conditions that it has been measured in. */
  readonly sizes: Measured[] = [];
  /** @internal Whether its children have been placed for its present size. */
  placed = false;

  abstract readonly props: Style;
  abstract readonly children: readonly FlexBox[];
  abstract readonly rtl: boolean;
  /** @internal The size of its text or image, if that is what it holds. */
  abstract measure(size: Pair, room: Pair): Pair | undefined;
  /** @internal How far its text lets it shrink. */
  abstract leastSize(axis: Axis): number;
}

interface Item {
  readonly box: FlexBox;
  readonly before: Pair;
  /** Both margins together. */
  readonly margins: Pair;
  low: Pair;
  readonly high: Pair;
  readonly room: Pair;
  /** What its style settles. */
  readonly set: Pair;
  basis: number;
  main: number;
  cross: number;
}

/** Resizing a window meets new conditions without end. */
const MOST_SIZES = 16;
/** Keeps rounding from wrapping a line that fits exactly. */
const SLACK = 1e-4;
const SHARES = { start: 0, stretch: 0, center: 0.5, end: 1 };

const pair = (of: (axis: Axis) => number): Pair => [of(0), of(1)];
const along = (axis: Axis, main: number, cross: number): Pair => (axis ? [cross, main] : [main, cross]);
const or = (value: number, otherwise: number): number => (Number.isNaN(value) ? otherwise : value);
const sum = <Each>(list: readonly Each[], of: (each: Each) => number): number =>
  list.reduce((total, each) => total + of(each), 0);

/** Sizes a box, to its content where `size` is NaN, and places everything in it. */
export function layOut(box: FlexBox, size: Pair, room: Pair = size): void {
  const item = itemOf(box, room, room);
  place(
    item,
    solve(
      item,
      pair((axis) => or(size[axis], item.set[axis])),
    ),
    [0, 0],
  );
}

function lengthOf(length: Length | undefined, whole: number): number {
  return typeof length === 'string' ? (parseFloat(length) * whole) / 100 : (length ?? NaN);
}

const NO_EDGES: readonly [Pair, Pair] = [
  [0, 0],
  [0, 0],
];

function edgesOf(sides: Sides | undefined): readonly [before: Pair, both: Pair] {
  if (sides === undefined) return NO_EDGES;
  const [top, right, bottom, left] = sidesOf(sides);
  return [
    [left, top],
    [left + right, top + bottom],
  ];
}

/** Percentages are of `whole`. `space` is the most that it should take, with its margins. */
function itemOf(box: FlexBox, whole: Pair, space: Pair): Item {
  const { props } = box;
  const { 0: before, 1: margins } = edgesOf(props.margin);
  const padding = edgesOf(props.padding)[1];
  // Spelt out for each axis, since this runs for every sibling of whatever has changed.
  const { 0: across, 1: down } = whole;
  const wanted: Pair = [lengthOf(props.width, across), lengthOf(props.height, down)];
  const low: Pair = [
    Math.max(or(lengthOf(props.minWidth, across), 0), padding[0]),
    Math.max(or(lengthOf(props.minHeight, down), 0), padding[1]),
  ];
  const high: Pair = [
    or(lengthOf(props.maxWidth, across), Infinity),
    or(lengthOf(props.maxHeight, down), Infinity),
  ];
  const room: Pair = [
    Math.max(0, Math.min(space[0] - margins[0], high[0])),
    Math.max(0, Math.min(space[1] - margins[1], high[1])),
  ];
  return { box, before, margins, low, high, room, set: wanted, basis: 0, main: 0, cross: 0 };
}

function bound({ low, high }: Item, axis: Axis, size: number): number {
  return clamp(size, low[axis], high[axis]);
}

function solve(item: Item, wanted: Pair): Pair {
  const size: Pair = [bound(item, 0, wanted[0]), bound(item, 1, wanted[1])];
  if (!Number.isNaN(size[0] + size[1])) return size;
  const { sizes } = item.box;
  const { low, high, room } = item;
  const holds = (known: Measured, axis: Axis) => {
    if (!Object.is(known.size[axis], size[axis])) return false;
    if (!Number.isNaN(size[axis])) return true;
    // Less room changes nothing while what it needed still fits.
    const fits = room[axis] <= known.room[axis] && known.result[axis] <= room[axis] + SLACK;
    return (
      (fits || room[axis] === known.room[axis]) &&
      known.low[axis] === low[axis] &&
      known.high[axis] === high[axis]
    );
  };
  const found = sizes.find((known) => holds(known, 0) && holds(known, 1));
  if (found) return found.result;
  const result = arrange(item, size, false);
  if (sizes.push({ size, room, low, high, result }) > MOST_SIZES) sizes.shift();
  return result;
}

function place(item: Item, size: Pair, at: Pair): void {
  const { box } = item;
  box.x = at[0];
  box.y = at[1];
  if (box.placed && box.width === size[0] && box.height === size[1]) return;
  box.placed = true;
  box.width = size[0];
  box.height = size[1];
  if (box.children.length > 0) arrange(item, size, true);
  else box.extent = [0, 0];
}

function isPinned({ anchor, left, top, right, bottom }: Style): boolean {
  return (anchor ?? left ?? top ?? right ?? bottom) !== undefined;
}

/** Gives a box's size. With `placing`, that is known already, and its children are given their places. */
function arrange(own: Item, size: Pair, placing: boolean): Pair {
  const { box } = own;
  const { flow, wrap, gap = 0, align = 'stretch', justify = 'start', scroll } = box.props;
  const [start, padding] = edgesOf(box.props.padding);
  const inner = pair((axis) => size[axis] - padding[axis]);
  const space = pair((axis) => or(inner[axis], Math.max(0, own.room[axis] - padding[axis])));
  const fitted = (axis: Axis, content: number) =>
    or(inner[axis], bound(own, axis, content + padding[axis]) - padding[axis]);
  const content = placing ? undefined : box.measure(inner, space);
  if (content) return pair((axis) => fitted(axis, content[axis]) + padding[axis]);

  const main: Axis = flow === 'row' ? 0 : 1;
  const cross: Axis = main ? 0 : 1;
  const scrolls = [scroll === 'x' || scroll === 'both', scroll === 'y' || scroll === 'both'];
  const open = pair((axis) => (scrolls[axis] ? Infinity : space[axis]));
  const shown = box.children.filter(({ props }) => !props.hidden);
  const items = shown.filter(({ props }) => !isPinned(props)).map((child) => itemOf(child, inner, open));
  const alignOf = (item: Item) => item.box.props.alignSelf ?? align;
  const stretches = (item: Item) => alignOf(item) === 'stretch' && Number.isNaN(item.set[cross]);
  const knownCross = (item: Item) =>
    stretches(item) && !wrap && !scrolls[cross] ? inner[cross] - item.margins[cross] : item.set[cross];
  const lengthOfLine = (line: Item[]) => sum(line, (item) => item.main + item.margins[main] + gap) - gap;
  const longest = () => lines.reduce((most, line) => Math.max(most, lengthOfLine(line)), 0);

  const lines: Item[][] = [];
  let used = 0;
  for (const item of items) {
    item.basis = or(lengthOf(item.box.props.basis, inner[main]), item.set[main]);
    if (Number.isNaN(item.basis)) item.basis = solve(item, along(main, NaN, knownCross(item)))[main];
    item.basis = Math.max(item.basis, edgesOf(item.box.props.padding)[1][main]);
    item.main = bound(item, main, item.basis);
    const outer = item.main + item.margins[main];
    if (lines.length === 0 || (wrap && used + outer > space[main] + SLACK)) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1)!.push(item);
    used += outer + gap;
  }

  let length = fitted(main, Math.min(longest(), space[main]));
  for (const line of lines) {
    const spare = length - lengthOfLine(line);
    if (spare > SLACK || (spare < -SLACK && !scrolls[main])) flex(line, main, spare);
    for (const item of line) item.cross = solve(item, along(main, item.main, knownCross(item)))[cross];
  }
  if (!scrolls[main]) length = fitted(main, Math.max(length, longest()));
  const breadths = lines.map((line) =>
    line.reduce((most, item) => Math.max(most, item.cross + item.margins[cross]), 0),
  );
  const stacked = Math.max(0, sum(breadths, (breadth) => breadth + gap) - gap);
  const breadth = fitted(cross, scrolls[cross] ? Math.min(stacked, space[cross]) : stacked);
  if (!placing) return along(main, length + padding[main], breadth + padding[cross]);

  let across = start[cross];
  lines.forEach((line, index) => {
    const band = wrap ? breadths[index]! : scrolls[cross] ? Math.max(breadth, stacked) : breadth;
    const spare = length - lengthOfLine(line);
    const [lead, between] = spread(justify, scrolls[main] ? Math.max(0, spare) : spare, line.length);
    let at = start[main] + lead;
    for (const item of line) {
      const { before, margins } = item;
      if (stretches(item)) item.cross = bound(item, cross, band - margins[cross]);
      const aside = (band - item.cross - margins[cross]) * SHARES[alignOf(item)];
      place(
        item,
        along(main, item.main, item.cross),
        along(main, at + before[main], across + before[cross] + aside),
      );
      at += item.main + margins[main] + gap + between;
    }
    across += band + gap;
  });
  box.extent = along(main, longest() + padding[main], stacked + padding[cross]);
  for (const child of shown) {
    if (child.props.anchor) pin(child, start, inner);
    else if (isPinned(child.props)) pin(child, [0, 0], size);
    if (box.rtl) child.x = size[0] - child.x - child.width;
  }
  return size;
}

/** Shares out what a line has to spare, or lacks. Items that meet a limit stop there, and the rest go again. */
function flex(line: readonly Item[], axis: Axis, spare: number): void {
  const grows = spare > 0;
  const weightOf = ({ box: { props }, basis }: Item) =>
    grows ? (props.grow ?? 0) : (props.shrink ?? 0) * basis;
  for (const item of grows ? [] : line) {
    const least = Math.min(item.box.leastSize(axis), item.main, item.room[axis]);
    item.low = pair((each) => Math.max(item.low[each], each === axis ? least : 0));
  }
  const total = spare + sum(line, (item) => item.main);
  let free = line.filter(
    (item) => weightOf(item) > 0 && (grows ? item.basis <= item.main : item.basis >= item.main),
  );
  while (free.length > 0) {
    for (const item of free) item.main = item.basis;
    const weight = sum(free, weightOf);
    // Factors that add up to less than one take only that much of the room.
    const share = (total - sum(line, (item) => item.main)) / (grows ? Math.max(1, weight) : weight);
    const wish = (item: Item) => item.basis + share * weightOf(item);
    for (const item of free) item.main = bound(item, axis, wish(item));
    const excess = sum(free, (item) => item.main - wish(item));
    if (!(Math.abs(excess) > SLACK)) return;
    free = free.filter((item) => (item.main - wish(item)) * excess <= 0);
  }
}

function spread(justify: Justify, spare: number, count: number): [lead: number, between: number] {
  if (justify in SHARES) return [spare * SHARES[justify as 'start'], 0];
  if (spare <= 0) return [0, 0];
  const ends = justify === 'between' ? 0 : justify === 'around' ? 0.5 : 1;
  const between = spare / (count - 1 + 2 * ends || 1);
  return [between * ends, between];
}

/** Places a box that is out of the flow, within a part of its parent. */
function pin(box: FlexBox, corner: Pair, whole: Pair): void {
  const { anchor = '', left, top, right, bottom } = box.props;
  const holds = (side: RegExp) => (anchor === 'fill' || side.test(anchor) ? 0 : NaN);
  const near = [or(lengthOf(left, whole[0]), holds(/left/i)), or(lengthOf(top, whole[1]), holds(/top/))];
  const far = [
    or(lengthOf(right, whole[0]), holds(/right/i)),
    or(lengthOf(bottom, whole[1]), holds(/bottom/)),
  ];
  const item = itemOf(box, whole, whole);
  const { before, margins, set } = item;
  const size = solve(
    item,
    pair((a) => or(set[a], whole[a] - near[a]! - far[a]! - margins[a])),
  );
  const offset = (axis: Axis) => {
    const spare = whole[axis] - size[axis] - margins[axis];
    return or(near[axis]!, or(spare - far[axis]!, anchor ? spare / 2 : 0));
  };
  place(
    item,
    size,
    pair((axis) => corner[axis] + before[axis] + offset(axis)),
  );
}
