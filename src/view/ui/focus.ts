import type { Rect } from '../../core/spatial/index.ts';
import type { UiNode } from './node.ts';
import type { Direction } from './props.ts';

/** How much worse it is to lie aside than to lie ahead. */
const ASIDE_COST = 4;
/** Settles ties between neighbours that all lie straight ahead. */
const CENTRE_COST = 0.01;

/** Its start and end, along a direction and then across it. */
function spans({ x, y, width, height }: Rect, direction: Direction): [number, number, number, number] {
  if (direction === 'right') return [x, x + width, y, y + height];
  if (direction === 'left') return [-x - width, -x, y, y + height];
  return direction === 'down' ? [y, y + height, x, x + width] : [-y - height, -y, x, x + width];
}

/** The first that costs least, if any costs less than Infinity. */
function cheapest(nodes: readonly UiNode[], costOf: (node: UiNode) => number): UiNode | undefined {
  let best: UiNode | undefined;
  let least = Infinity;
  for (const node of nodes) {
    const cost = costOf(node);
    if (cost < least - 1e-6) [best, least] = [node, cost];
  }
  return best;
}

/** What lies that way from a box. With `wraps`, the furthest the other way, as if the edges met. */
export function neighbor(
  from: Rect,
  direction: Direction,
  nodes: readonly UiNode[],
  boundsOf: (node: UiNode) => Rect,
  wraps = false,
): UiNode | undefined {
  const [start, end, near, far] = spans(from, direction);
  return cheapest(nodes, (node) => {
    const [itsStart, itsEnd, itsNear, itsFar] = spans(boundsOf(node), direction);
    const ahead = itsStart >= (start + end) / 2 && itsEnd > end;
    if (wraps ? itsEnd > (start + end) / 2 : !ahead) return Infinity;
    const aside = Math.max(0, itsNear - far, near - itsFar);
    const inLine = itsNear < far && itsFar > near;
    // Sideways, the rows above and below are not neighbours unless they lie more ahead than aside.
    if (!inLine && (direction === 'left' || direction === 'right') && aside > itsStart - end) return Infinity;
    return (
      itsStart +
      (inLine ? 0 : aside + end - start) * ASIDE_COST +
      Math.abs(itsNear + itsFar - near - far) * CENTRE_COST
    );
  });
}

export function nearest(to: Rect, nodes: readonly UiNode[]): UiNode | undefined {
  return cheapest(nodes, ({ bounds: { x, y, width, height } }) =>
    Math.hypot(x + width / 2 - to.x - to.width / 2, y + height / 2 - to.y - to.height / 2),
  );
}

export function overlap(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

/** The part of a node that no ancestor cuts off. */
export function visiblePart(node: UiNode): Rect {
  let { bounds } = node;
  for (let around = node.parent; around; around = around.parent)
    if (around.scroller || around.props.clip) bounds = overlap(bounds, around.bounds);
  return bounds;
}
