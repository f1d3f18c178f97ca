import { UiNode } from '../node.ts';
import { label } from '../nodes.ts';
import { read, type Bound, type Props } from '../props.ts';
import { same } from '../style.ts';
import { field, fieldControl, hold, shareAt, stepOf, type ValueOrGetter } from './field.ts';

/** One of a `choice`'s values and its text, or a string that is both. */
export type Option<Value> = { readonly value: Value; readonly text: Bound<string> } | (Value & string);

/** A click on this much of its start goes back. */
const BACK_SHARE = 0.35;

/** A labelled control that goes round a few options: strings, or `{ value, text }`. */
export function choice<Value>(
  text: Bound<string>,
  options: ValueOrGetter<readonly Option<Value>[]>,
  value: ValueOrGetter<NoInfer<Value>>,
  onChange?: (value: Value) => void,
  props?: Props,
): UiNode {
  const held = hold<Value>(value, onChange);
  const all = () =>
    (typeof options === 'function' ? options() : options).map((option) =>
      typeof option === 'string' ? { value: option as Value, text: option } : option,
    );
  const index = () => all().findIndex((option) => same(option.value, held.get()));
  const valueText = (at: UiNode) => read(all()[index()]?.text ?? '', at);

  function adjust(steps: number): boolean {
    const list = all();
    const next = list.at((Math.max(index(), steps < 0 ? 0 : -1) + steps) % list.length);
    if (next && held.set(next.value)) node.layer?.ui.cue('adjust', node);
    return true;
  }

  const well = new UiNode(
    {
      part: 'choiceWell',
      onPointer({ phase, x, y }, at) {
        const inside = x >= 0 && y >= 0 && x < at.width && y < at.height;
        if (phase === 'up' && inside) adjust(shareAt(x, at) < BACK_SHARE ? -1 : 1);
      },
    },
    [
      new UiNode({ part: 'choiceArrow', mark: [0.62, 0.25, 0.37, 0.5, 0.62, 0.75] }),
      label(valueText, { grow: 1, maxLines: 1 }),
      new UiNode({ part: 'choiceArrow', mark: [0.38, 0.25, 0.63, 0.5, 0.38, 0.75] }),
    ],
  );
  const node: UiNode = field(
    text,
    {
      role: 'spinbutton',
      value: index,
      valueText,
      min: 0,
      max: () => all().length - 1,
      onActivate: () => adjust(1),
      onIntent(intent) {
        const steps = intent === 'confirm' ? 1 : stepOf(intent, node);
        return steps !== 0 && adjust(steps);
      },
      ...props,
    },
    fieldControl(text, {}, well),
  );
  node.behavior = { adjust };
  return node;
}
