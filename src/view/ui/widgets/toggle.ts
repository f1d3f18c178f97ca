import { UiNode } from '../node.ts';
import type { Bound, Props } from '../props.ts';
import { clamp } from '../style.ts';
import { field, hold, type ValueOrGetter } from './field.ts';

/** Seconds that the knob takes to cross. */
const SLIDE_TIME = 0.1;

/**
 * A labelled switch. A `value` that is a function is the truth, which `onChange` must change. A plain one is only
 * the first.
 */
export function toggle(
  text: Bound<string>,
  value: ValueOrGetter<boolean>,
  onChange?: (value: boolean) => void,
  props?: Props,
): UiNode {
  const held = hold(value, onChange);
  let slid: number | undefined;
  const goal = () => +!!node.props.checked;
  const knob = new UiNode({
    part: 'toggleKnob',
    offsetX: () => (slid ??= goal()) * (track.width - track.height),
    onFrame(dt) {
      const reach = knob.layer!.ui.reducedMotion ? 1 : dt / SLIDE_TIME;
      slid = clamp(goal(), slid! - reach, slid! + reach);
    },
  });
  const track: UiNode = new UiNode({ part: 'toggleTrack' }, knob);
  const node: UiNode = field(
    text,
    { role: 'switch', checked: () => !!held.get(), onActivate: () => held.set(!held.get()), ...props },
    track,
  );
  return node;
}
