import fc from 'fast-check';
import { expect, test } from 'vitest';
import Yoga, {
  Align,
  Direction,
  Edge,
  FlexDirection,
  Gutter,
  Justify,
  PositionType,
  Wrap,
} from 'yoga-layout';
import { FlexBox, layOut } from '../../../src/view/ui/flex.ts';

class Box extends FlexBox {
  constructor({ children = [], ...props }, rtl = false) {
    super();
    Object.assign(this, { props, rtl, children: children.map((child) => new Box(child, rtl)) });
  }

  measure() {}

  leastSize() {
    return 0;
  }
}

const config = Yoga.Config.create();
config.setPointScaleFactor(0);
const ALIGNS = { start: Align.FlexStart, center: Align.Center, end: Align.FlexEnd, stretch: Align.Stretch };
const JUSTIFIES = {
  start: Justify.FlexStart,
  center: Justify.Center,
  end: Justify.FlexEnd,
  between: Justify.SpaceBetween,
  around: Justify.SpaceAround,
  evenly: Justify.SpaceEvenly,
};
const EDGES = { top: Edge.Top, right: Edge.End, bottom: Edge.Bottom, left: Edge.Start };

function yogaOf({ children = [], ...style }) {
  const node = Yoga.Node.create(config);
  node.setFlexDirection(style.flow === 'row' ? FlexDirection.Row : FlexDirection.Column);
  node.setFlexWrap(style.wrap ? Wrap.Wrap : Wrap.NoWrap);
  node.setGap(Gutter.All, style.gap);
  node.setAlignItems(ALIGNS[style.align ?? 'stretch']);
  node.setAlignSelf(ALIGNS[style.alignSelf] ?? Align.Auto);
  node.setJustifyContent(JUSTIFIES[style.justify ?? 'start']);
  node.setFlexGrow(style.grow);
  node.setFlexShrink(style.shrink);
  node.setFlexBasis(style.basis);
  for (const key of ['width', 'height', 'minWidth', 'maxWidth', 'minHeight', 'maxHeight'])
    if (style[key] !== undefined) node[`set${key[0].toUpperCase()}${key.slice(1)}`](style[key]);
  Object.entries(EDGES).forEach(([name, edge], side) => {
    node.setPadding(edge, style.padding?.[side]);
    node.setMargin(edge, style.margin?.[side]);
    if (style[name] === undefined) return;
    node.setPositionType(PositionType.Absolute);
    node.setPosition(edge, style[name]);
  });
  children.forEach((child, index) => node.insertChild(yogaOf(child), index));
  return node;
}

const rects = (box) => [box.x, box.y, box.width, box.height, ...box.children.flatMap(rects)];

function yogaRects(node) {
  const { left, top, width, height } = node.getComputedLayout();
  const children = Array.from({ length: node.getChildCount() }, (_, i) => yogaRects(node.getChild(i)));
  return [left, top, width, height, ...children.flat()];
}

function expectLikeYoga(trees) {
  const property = fc.property(trees, fc.boolean(), (tree, rtl) => {
    const box = new Box(tree, rtl);
    const node = yogaOf(tree);
    layOut(box, [NaN, NaN], [Infinity, Infinity]);
    node.calculateLayout(undefined, undefined, rtl ? Direction.RTL : Direction.LTR);
    const [ours, theirs] = [rects(box), yogaRects(node)];
    node.freeRecursive();
    if (ours.some((value, i) => !(Math.abs(value - theirs[i]) < 0.01))) expect(ours).toEqual(theirs);
  });
  fc.assert(property, { seed: 5, numRuns: Number(process.env.FLEX_RUNS ?? 150) });
}

const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each));
const int = (min, max) => fc.integer({ min, max });
const sides = fc.array(int(0, 6), { minLength: 4, maxLength: 4 });
const aligns = fc.constantFrom(...Object.keys(ALIGNS));
const percent = int(15, 90).map((share) => `${share}%`);
const length = fc.oneof(int(20, 160), percent);
const childrenOf = (child, maxLength = 4) => fc.record({ children: fc.array(child, { maxLength }) });
const root = fc.record({ width: int(200, 500), height: int(200, 500) });
const container = some({
  flow: fc.constant('row'),
  gap: int(0, 12),
  padding: sides,
  align: aligns,
  justify: fc.constantFrom(...Object.keys(JUSTIFIES)),
});
const item = some({ margin: sides, alignSelf: aligns });
const fixed = some({ width: int(20, 60), height: int(20, 60) });

test('a line grows, shrinks, aligns and justifies as in Yoga', () => {
  const growing = some({ width: length, height: length, basis: length, grow: int(0, 3) });
  const shrinking = fc.record({ basis: fc.oneof(int(100, 250), fc.constant('60%')), shrink: int(4, 5) });
  for (const flexible of [growing, shrinking])
    expectLikeYoga(merged(root, container, childrenOf(merged(item, flexible), 3)));
});

test('boxes that take their size from what they hold nest as in Yoga', () => {
  const limits = some({ minWidth: int(20, 90), minHeight: int(20, 90) });
  const tree = (depth) =>
    merged(container, item, depth ? merged(fixed, childrenOf(tree(depth - 1), 3)) : fc.oneof(fixed, limits));
  expectLikeYoga(merged(container, childrenOf(tree(2), 3)));
});

test('boxes that take their size from around them nest as in Yoga', () => {
  const filling = fc.record({ grow: int(1, 3), basis: int(12, 20) });
  const leaf = some({ width: int(15, 25).map((share) => `${share}%`), height: int(5, 20) });
  const tree = merged(container, filling, childrenOf(leaf, 3));
  expectLikeYoga(merged(root, some({ flow: fc.constant('row'), gap: int(0, 9) }), childrenOf(tree, 3)));
});

test('lines wrap as in Yoga', () => {
  const sized = fc.record({ width: length, height: int(20, 160), grow: int(0, 2) });
  expectLikeYoga(merged(root, container, fc.constant({ wrap: true }), childrenOf(sized, 9)));
});

test('least and greatest sizes hold as in Yoga', () => {
  const limits = some({
    minWidth: int(20, 50),
    maxWidth: fc.oneof(int(50, 99), fc.constant('40%')),
    minHeight: int(20, 50),
    maxHeight: int(50, 99),
  });
  const across = merged(item, limits, some({ width: length }));
  const growing = merged(item, fc.record({ grow: int(1, 3), maxHeight: int(20, 60) }));
  const column = merged(root, container, fc.constant({ flow: 'column' }));
  for (const child of [across, growing]) expectLikeYoga(merged(column, childrenOf(child, 2)));
});

test('boxes out of the flow are placed as in Yoga', () => {
  const inset = fc.oneof(int(0, 40), fc.constant('10%'));
  const either = (a, b) =>
    fc.oneof(fc.record({ [a]: inset }), fc.record({ [b]: inset }), fc.record({ [a]: inset, [b]: inset }));
  const pinned = merged(
    either('left', 'right'),
    either('top', 'bottom'),
    some({ width: length, height: length, margin: sides }),
  );
  expectLikeYoga(merged(root, container, childrenOf(fc.oneof(pinned, fixed))));
});

// Yoga departs from CSS where a limit stops one of several flexible items, or contradicts a size. These follow CSS.
test.each([
  ['a greatest size', [{ grow: 1, maxWidth: 50 }, { grow: 1, maxWidth: 110 }, { grow: 1 }], [50, 110, 140]],
  [
    'a least size',
    [
      { width: 200, shrink: 1, minWidth: 180 },
      { width: 200, shrink: 1 },
    ],
    [180, 120],
  ],
  ['a size below its least', [{ width: 20, minWidth: 100 }, { grow: 1 }], [100, 200]],
  [
    'shrinking to nothing',
    [{ width: 20, shrink: 50 }, { width: 60, shrink: 1 }, { width: 280 }],
    [0, 20, 280],
  ],
  ['both', [{ grow: 1, basis: 0, minWidth: 220 }, { grow: 1, maxWidth: 60 }, { grow: 1 }], [220, 40, 40]],
])('what %s leaves over goes to the others', (_, children, widths) => {
  const box = new Box({ flow: 'row', children });
  layOut(box, [300, 10]);
  expect(box.children.map(({ width }) => width)).toEqual(widths);
});

test('anchors lie inside the padding, and are mirrored from right to left', () => {
  const anchors = ['topLeft', 'top', 'right', 'bottomRight', 'center'];
  const children = anchors.map((anchor) => ({ anchor, width: 20, height: 10, margin: 2 }));
  const places = (rtl) => {
    const box = new Box({ padding: 10, children: [...children, { anchor: 'fill' }] }, rtl);
    layOut(box, [200, 100]);
    return box.children.map(({ x, y }) => `${x},${y}`).join(' ');
  };
  expect(places(false)).toBe('12,12 90,12 168,45 168,78 90,45 10,10');
  expect(places(true)).toBe('168,12 90,12 12,45 12,78 90,45 10,10');
});
