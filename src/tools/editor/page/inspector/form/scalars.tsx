import type { VNode } from 'preact';
import { fail } from '../../../../../core/errors/index.ts';
import type { EnumSchema, Json } from '../../../../../core/schema/index.ts';
import { Entry, MIXED } from './entry.tsx';
import type { Field } from './field.ts';
import { FieldNumber } from './number-entry.tsx';
import { tell } from './row.tsx';
import { checkValue, refusalOf } from './values.ts';

type Props = { readonly field: Field };

export function NumberInput({ field }: Props): VNode {
  return <FieldNumber field={field} />;
}

export function BooleanInput({ field }: Props): VNode {
  return (
    <Checkbox
      name={field.name}
      states={field.values as boolean[]}
      onChange={field.isReadOnly ? undefined : (on) => tell(field, field.set(on))}
    />
  );
}

export function StringInput({ field }: Props): VNode {
  return (
    <Entry
      name={field.name}
      text={field.isMixed ? undefined : (field.value as string)}
      multiline
      onCommit={field.isReadOnly ? undefined : (text) => field.set(text)}
    />
  );
}

export function ChoiceInput({ field }: Props): VNode {
  return (
    <Choice
      name={field.name}
      choices={(field.schema as EnumSchema).choices}
      values={field.values as string[]}
      onChange={field.isReadOnly ? undefined : (choice) => tell(field, field.set(choice))}
    />
  );
}

/** For a schema that a game defines itself, and for a value that its own control can't show. */
export function JsonInput({ field }: Props): VNode {
  const misfit = field.fits
    ? undefined
    : field.values.map((value) => refusalOf(() => checkValue(field.schema, value)));
  return (
    <Entry
      name={field.name}
      class="code"
      text={field.isMixed ? undefined : JSON.stringify(field.value)}
      multiline
      problem={misfit?.find(Boolean)}
      onCommit={field.isReadOnly ? undefined : (text) => field.revise(() => parsed(text))}
    />
  );
}

function parsed(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch (cause) {
    return fail('json-syntax', 'That is not JSON.', 'Put names and text in straight double quotes.', {
      cause,
    });
  }
}

export function Checkbox(props: {
  name: string;
  states: readonly boolean[];
  onChange: ((on: boolean) => void) | undefined;
}): VNode {
  const isOn = props.states.every(Boolean);
  return (
    <input
      type="checkbox"
      aria-label={props.name}
      checked={isOn}
      indeterminate={!isOn && props.states.some(Boolean)}
      disabled={!props.onChange}
      onChange={({ currentTarget }) => {
        // The next render checks it, if the change is taken.
        currentTarget.checked = isOn;
        props.onChange?.(!isOn);
      }}
    />
  );
}

export function Choice(props: {
  name: string;
  choices: readonly string[];
  values: readonly string[];
  onChange: ((choice: string) => void) | undefined;
}): VNode {
  const { choices, values } = props;
  const chosen = values.every((value) => value === values[0]) ? choices.indexOf(values[0]!) : -1;
  return (
    <select
      aria-label={props.name}
      value={String(chosen)}
      disabled={!props.onChange}
      onChange={({ currentTarget }) => {
        const choice = choices[Number(currentTarget.value)]!;
        currentTarget.value = String(chosen);
        props.onChange?.(choice);
      }}
    >
      {chosen < 0 && (
        <option value="-1" disabled>
          {MIXED}
        </option>
      )}
      {choices.map((choice, index) => (
        <option key={choice} value={String(index)}>
          {choice}
        </option>
      ))}
    </select>
  );
}
