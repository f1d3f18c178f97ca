import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { fail } from '../../../../../core/errors/index.ts';
import type { NumberOptions, NumberSchema } from '../../../../../core/schema/index.ts';
import { classes } from '../../widgets/index.ts';
import { Entry } from './entry.tsx';
import { newMerge, type Field } from './field.ts';
import { formatNumber, readNumber, settled } from './number-text.ts';
import { shownUnit } from './units.ts';
import { refusalOf, shortFloat } from './values.ts';

/** In pixels. Less is a click. */
const DRAG_THRESHOLD = 4;
/** A drag of about this many pixels crosses a whole range. */
const RANGE_PIXELS = 200;

export interface NumberEntryProps {
  /** The field whose form it is in. */
  readonly field: Field;
  readonly name: string;
  readonly values: readonly number[];
  readonly options: NumberOptions;
  readonly isWhole?: boolean;
  /** A letter at its left. */
  readonly axis?: string | undefined;
  readonly isOverridden?: boolean;
  /** Gives the reason, if it refuses them. Without it the entry is read-only. */
  readonly onChange: ((values: readonly number[], merge?: string) => string | undefined) | undefined;
}

/** Typed, stepped with the arrows, or dragged sideways. */
export function NumberEntry(props: NumberEntryProps): VNode {
  const { values, options, isWhole, axis, onChange } = props;
  const { min = -Infinity, max = Infinity, unit } = options;
  const shown = shownUnit(unit);
  const latest = useRef(onChange);
  latest.current = onChange;
  const first = values[0]!;
  const isMixed = values.some((value) => !Object.is(value, first));
  const span = (max - min) / shown.size;
  const isRanged = span > 0 && span <= 1000;
  const format = (value: number): string =>
    `${formatNumber(value, unit)} ${shown.name}`.replace(/ (?=°|$)/, '');

  function commit(text: string): string | undefined {
    let next: number[] = [];
    const refusal = refusalOf(() => {
      next = values.map(readNumber(text, unit)).map(checked);
    });
    return refusal ?? onChange!(next);
  }

  /** The schema would give its range in the stored unit. */
  function checked(value: number): number {
    // A limit such as π is shown rounded, and must be reachable by typing that.
    for (const limit of [min, max]) if (shown.size !== 1 && format(value) === format(limit)) return limit;
    if (value < min)
      fail('value-out-of-range', `${format(value)} is too small.`, `Give at least ${format(min)}.`);
    if (value > max)
      fail('value-out-of-range', `${format(value)} is too large.`, `Give at most ${format(max)}.`);
    if (isWhole && !Number.isInteger(value))
      fail('value-invalid', `${format(value)} is not a whole number.`, 'Round it.');
    return value;
  }

  /** `amount` is in the shown unit. */
  function moved(amount: number): number[] {
    return values.map((value) => {
      const sum = Number(((Number.isFinite(value) ? value / shown.size : 0) + amount).toPrecision(12));
      return Math.min(Math.max(settled((isWhole ? Math.round(sum) : sum) * shown.size), min), max);
    });
  }

  function perPixel(): number {
    if (isWhole) return isRanged && span < 20 ? 0.05 : 0.25;
    if (isRanged) return 10 ** Math.round(Math.log10(span / RANGE_PIXELS));
    if (shown.size !== 1) return 0.5;
    return Number.isFinite(first) ? 10 ** Math.floor(Math.log10(Math.max(Math.abs(first), 1)) - 2) : 1;
  }

  function onPointerDown(down: PointerEvent): void {
    const box = down.currentTarget as HTMLElement;
    const input = box.querySelector('input')!;
    const page = box.ownerDocument;
    if (down.button !== 0 || (page.activeElement === input && down.target === input)) return;
    down.preventDefault();
    const merge = newMerge();
    const listening = new AbortController();
    const step = perPixel();
    let [x, pixels, isDragging] = [down.clientX, 0, false];
    const listen = <Type extends keyof DocumentEventMap>(
      type: Type,
      listener: (event: DocumentEventMap[Type]) => void,
    ): void => page.addEventListener(type, listener, { capture: true, signal: listening.signal });
    const cancel = (): void => {
      listening.abort();
      if (!isDragging) return;
      // A form's owner may keep its values elsewhere than in the workspace.
      latest.current?.(values, merge);
      props.field.form.editor.workspace.cancel(merge);
    };
    listen('pointermove', (move) => {
      if (!isDragging) {
        if (Math.abs(move.clientX - x) < DRAG_THRESHOLD) return;
        isDragging = true;
        box.setPointerCapture(down.pointerId);
        // Undo is then the editor's, and not some text field's.
        (page.activeElement as HTMLElement | null)?.blur();
      }
      pixels += Math.round(move.clientX - x) * paceOf(move);
      x += Math.round(move.clientX - x);
      latest.current?.(moved(pixels * step), merge);
    });
    listen('pointerup', () => {
      listening.abort();
      if (isDragging) return;
      input.focus();
      input.select();
    });
    listen('pointercancel', cancel);
    listen('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      cancel();
    });
  }

  const range = [min > -Infinity && `from ${format(min)}`, max < Infinity && `up to ${format(max)}`];
  const share = Math.min(Math.max((first - min) / (max - min), 0), 1);
  return (
    <Entry
      name={props.name}
      class={classes('number', props.isOverridden && 'overridden')}
      text={isMixed ? undefined : formatNumber(first, unit)}
      input={{ title: [isMixed ? 'Mixed' : format(first), ...range].filter(Boolean).join(', ') }}
      before={
        <>
          {isRanged && !isMixed && <span class="form-fill" style={{ width: `${share * 100}%` }} />}
          {axis && <span class={`form-axis ${axis.toLowerCase()}`}>{axis}</span>}
        </>
      }
      after={shown.name && <span class="form-unit">{shown.name}</span>}
      onCommit={onChange && commit}
      onPointerDown={onChange && onPointerDown}
      onStep={
        onChange &&
        ((direction, event) => {
          const step = isWhole || !isRanged ? 1 : perPixel() * 10;
          onChange(moved(direction * step * (isWhole ? Math.max(1, paceOf(event)) : paceOf(event))));
        })
      }
    />
  );
}

function paceOf({ shiftKey, altKey }: PointerEvent | KeyboardEvent): number {
  return shiftKey ? 10 : altKey ? 0.1 : 1;
}

/** The entry of a field whose schema is a number's. */
export function FieldNumber({ field, axis, name }: { field: Field; axis?: string; name?: string }): VNode {
  const { kind, options } = field.schema as NumberSchema;
  return (
    <NumberEntry
      field={field}
      name={name ?? field.name}
      values={field.values.map((value) => (kind === 'float32' ? shortFloat(Number(value)) : Number(value)))}
      options={options}
      isWhole={kind === 'integer'}
      axis={axis}
      isOverridden={!!axis && field.isOverridden}
      onChange={field.isReadOnly ? undefined : (values, merge) => field.revise((_, at) => values[at], merge)}
    />
  );
}
