import { neighbor, visiblePart } from './focus.ts';
import type { UiLayer } from './layer.ts';
import type { UiNode } from './node.ts';
import type { Direction, Intent } from './props.ts';

/** Of a scroller's size: how far an arrow scrolls it, and how far a page. */
const STEP = 0.25;
const PAGE = 0.9;

/** Carries out an intent. Returns false if it means nothing to the layer, and so is the game's. */
export function perform(layer: UiLayer, intent: Intent, repeated = false): boolean {
  const { ui, carry, focused } = layer;
  if (carry && (intent === 'confirm' || intent === 'back')) {
    layer.putDown(intent === 'confirm' ? focused : undefined);
    return true;
  }
  if (!carry && focused?.closest((node) => node.props.onIntent?.(intent, node))) return true;
  if (intent === 'back') return goBack(layer);
  if (intent === 'previousTab' || intent === 'nextTab') {
    const [bar] = layer.root.collect(({ props }) => props.role === 'tablist');
    return !!bar?.props.onIntent?.(intent, bar);
  }
  if (!focused) return false;
  const stops = layer.stops();
  let target: UiNode | undefined;
  if (intent === 'confirm') layer.activate(focused);
  else if (intent === 'next' || intent === 'previous') {
    const reachable = new Set(stops).add(focused);
    const order = layer.root.collect((node) => reachable.has(node));
    target = order.at((order.indexOf(focused) + (intent === 'next' ? 1 : -1)) % order.length);
  } else if (intent === 'first' || intent === 'last') target = stops.at(intent === 'first' ? 0 : -1);
  else if (intent === 'pageUp' || intent === 'pageDown')
    target = turnPage(focused, intent === 'pageUp' ? -1 : 1);
  else target = step(focused, intent, stops, !repeated);
  if (target && target !== focused) {
    layer.focus(target);
    ui.cue('focus', target);
  }
  return true;
}

function goBack(layer: UiLayer): boolean {
  const { onBack } = layer.options;
  if (!onBack) return layer.disengage();
  layer.ui.cue('back', layer.focused ?? layer.root);
  onBack();
  return true;
}

/** Tries each scroller around the focus before what lies outside it, so that nothing in one is passed by. */
function step(
  from: UiNode,
  direction: Direction,
  stops: readonly UiNode[],
  mayWrap: boolean,
): UiNode | undefined {
  const axis = direction === 'up' || direction === 'down' ? 1 : 0;
  const sign = direction === 'up' || direction === 'left' ? -1 : 1;
  const others = stops.filter((node) => node !== from);
  // Of a scroller that the focus is not in, only what shows can be reached.
  const seen = (node: UiNode) => {
    const around = node.parent?.closest((each) => each.scroller);
    return !around || from.closest((each) => each === around) ? node.bounds : visiblePart(node);
  };
  const reachable = others.filter((node) => seen(node).width * seen(node).height > 0);
  let origin = from.bounds;
  for (let around: UiNode | undefined = from; around; around = around.parent) {
    const { scroller } = around;
    if (!scroller) continue;
    const inside = reachable.filter((node) => node.closest((each) => each === around));
    const found = neighbor(origin, direction, inside, seen);
    if (found || scroller.by(axis, sign * STEP * scroller.view(axis))) return found;
    const part = visiblePart(from);
    origin = part.width * part.height > 0 ? part : around.bounds;
  }
  const outside = reachable.filter((node) => visiblePart(node).height > 0);
  const found = neighbor(origin, direction, outside, visiblePart);
  // A held key stops at the end, and a fresh press goes round.
  return (
    found ?? (axis && mayWrap ? neighbor(origin, direction, others, (node) => node.bounds, true) : undefined)
  );
}

function turnPage(from: UiNode, sign: number): UiNode | undefined {
  const around = from.closest((node) => node.scroller?.range(1));
  if (!around) return undefined;
  around.scroller!.by(1, sign * PAGE * around.height);
  const layer = from.layer!;
  layer.refresh();
  const whole = layer
    .stops()
    .filter((node) => node.closest((each) => each === around) && visiblePart(node).height > node.height - 1);
  return whole.at(sign < 0 ? 0 : -1);
}
