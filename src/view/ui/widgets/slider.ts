import { DEVELOPMENT } from '#mode';
import { fail } from '../../../core/errors/index.ts';
import { UiNode } from '../node.ts';
import { label } from '../nodes.ts';
import { read, type Bound, type Props } from '../props.ts';
import { clamp } from '../style.ts';
import { field, fieldControl, hold, shareAt, stepOf, type ValueOrGetter } from './field.ts';

/** A node's props, with a `slider`'s range and how it shows its value. */
export interface SliderProps extends Omit<Props, 'min' | 'max'> {
  /** Default 0. */
  readonly min?: number;
  /** Default 1. */
  readonly max?: number;
  /** By default, a twentieth of the range. */
  readonly step?: number;
  /** By default, a percentage if the range is from 0 to 1, and otherwise the number. */
  readonly format?: (value: number) => string;
}

const percent = (share: number): `${number}%` => `${Math.round(share * 100)}%`;
const shareOf = (value: number): number => clamp(value || 0, 0, 1);

/** A labelled control for a number in a range, by default from 0 to 1 in twenty steps. */
export function slider(
  text: Bound<string>,
  value: ValueOrGetter<number>,
  onChange?: (value: number) => void,
  options: SliderProps = {},
): UiNode {
  const {
    min = 0,
    max = 1,
    step = (max - min) / 20,
    format = min === 0 && max === 1 ? percent : String,
    ...props
  } = options;
  if (DEVELOPMENT && !(max > min && step > 0 && Number.isFinite(max - min)))
    fail(
      'ui-range',
      `A slider can't go from ${min} to ${max} in steps of ${step}.`,
      'Give a max above its min, and a step above 0.',
    );
  const held = hold(value, onChange);
  const current = () => clamp(held.get() || 0, min, max);
  const share = () => (current() - min) / (max - min);
  const valueText = () => format(current());
  let before = min;

  function set(wanted: number): void {
    // Twelve digits drop the dust of adding steps such as 0.1.
    const snapped = +(min + Math.round((wanted - min) / step) * step).toFixed(12);
    if (held.set(wanted >= max ? max : clamp(snapped, min, max))) node.layer?.ui.cue('adjust', node);
  }

  const knob: UiNode = new UiNode({
    part: 'sliderKnob',
    offsetX: () => share() * (reach.width - knob.width),
  });
  const filled = new UiNode({ part: 'trackFill', width: () => `${share() * 100}%` });
  const reach: UiNode = new UiNode(
    {
      grow: 1,
      justify: 'center',
      height: ({ theme }) => theme.size * 2.25,
      onPointer({ phase, x }) {
        if (phase === 'down') before = held.get();
        if (phase === 'cancel') held.set(before);
        else set(min + shareAt(x, reach, knob.width / 2) * (max - min));
      },
    },
    [new UiNode({ part: 'track' }, filled), knob],
  );
  const adjust = (steps: number) => set(current() + steps * step);
  const node: UiNode = field(
    text,
    {
      role: 'slider',
      value: current,
      valueText,
      min,
      max,
      onIntent(intent) {
        const steps = stepOf(intent, node);
        if (steps) adjust(steps);
        else if (intent === 'first' || intent === 'last') set(intent === 'first' ? min : max);
        else return false;
        return true;
      },
      ...props,
    },
    fieldControl(text, {}, reach, label(valueText, { part: 'fieldValue', shrink: 0 })),
  );
  node.behavior = { adjust };
  return node;
}

/** A bar that is filled by `value`, from 0 to 1. With `''` for its text it is the bar alone, which then needs a `label`. */
export function progress(text: Bound<string>, value: Bound<number>, props?: Props): UiNode {
  const share = (node: UiNode) => shareOf(read(value, node));
  const valueText = (node: UiNode) => percent(share(node));
  const facts: Props = { role: 'progressbar', focusable: false, min: 0, max: 1, value: share, valueText };
  const filled = new UiNode({
    part: 'trackFill',
    width: (node) => `${share(node) * 100}%`,
    fill: props?.color,
  });
  if (text === '')
    return new UiNode({ part: 'track', solid: false, minWidth: 32, ...facts, ...props }, filled);
  const bar = new UiNode({ part: 'track', grow: 1 }, filled);
  const figure = label(valueText, { part: 'fieldValue', shrink: 0 });
  return field(text, { solid: false, ...facts, ...props }, fieldControl(text, {}, bar, figure));
}
