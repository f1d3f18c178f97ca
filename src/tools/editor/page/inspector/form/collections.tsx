import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fail } from '../../../../../core/errors/index.ts';
import {
  EnumSchema,
  list,
  number,
  NumberSchema,
  type BlobSchema,
  type Json,
  type ListSchema,
  type MapSchema,
  type Schema,
} from '../../../../../core/schema/index.ts';
import { Button, type MenuEntry } from '../../widgets/index.ts';
import { Control, InlineInput } from './control.tsx';
import { MIXED } from './entry.tsx';
import type { Field } from './field.ts';
import { NumberEntry } from './number-entry.tsx';
import { Row, tell, type ControlProps, type Trim } from './row.tsx';
import { freshValue, shortFloat } from './values.ts';

const PAGE = 40;
/** Each number takes room in the file, and in the history. */
const MAX_BLOB_LENGTH = 1 << 20;

/** Stands for a map's entry. It is asked only whether that is a list. */
const PAIR = list(number());

function listsOf(field: Field): readonly (readonly Json[])[] {
  return field.values as Json[][];
}

/** How many items all of them have. */
function sharedLength(field: Field): number {
  return listsOf(field).reduce((least, items) => Math.min(least, items.length), Infinity);
}

function rearrange(field: Field, change: (items: readonly Json[]) => Json): void {
  tell(
    field,
    field.revise((items) => change(items as Json[])),
  );
}

interface ItemsProps extends ControlProps {
  /** Makes the item that is added to these. */
  next(items: readonly Json[]): Json;
  item(index: number, trim: Trim): ComponentChildren;
  readonly canDuplicate?: boolean;
}

function Items({ field, next, item, canDuplicate, ...trim }: ItemsProps): VNode {
  const [page, setPage] = useState(0);
  const count = sharedLength(field);
  const isEven = listsOf(field).every((items) => items.length === count);
  const trimOf = (index: number): Trim => {
    if (field.isReadOnly) return {};
    const move = (to: number) => () =>
      rearrange(field, (items) => items.toSpliced(index, 1).toSpliced(to, 0, items[index]!));
    const duplicate = (): void => rearrange(field, (items) => items.toSpliced(index, 0, items[index]!));
    const remove = (): void => rearrange(field, (items) => items.toSpliced(index, 1));
    const menu: MenuEntry[] = [
      { title: 'Move up', icon: 'up', disabled: index === 0, run: move(index - 1) },
      { title: 'Move down', icon: 'down', disabled: index === count - 1, run: move(index + 1) },
      { title: 'Duplicate', icon: 'copy', disabled: !canDuplicate, run: duplicate },
    ];
    return { menu, after: <Button icon="minus" label={`Remove ${field.name} ${index}`} onClick={remove} /> };
  };
  const items = (): VNode => (
    <Pages field={field} count={count} page={page} onPage={setPage}>
      {(index) => item(index, trimOf(index))}
    </Pages>
  );
  return (
    // The key unfolds it when the first item is added.
    <Row key={count > 0} field={field} {...trim} nested={count > 0 ? items : undefined} folded={count > 12}>
      <span class="grow muted">{isEven ? `${count || 'No'} ${count === 1 ? 'item' : 'items'}` : MIXED}</span>
      {!field.isReadOnly && (
        <Button
          icon="add"
          label={`Add to ${field.name}`}
          onClick={() => {
            rearrange(field, (old) => [...old, next(old)]);
            setPage(Math.floor(count / PAGE));
          }}
        />
      )}
    </Row>
  );
}

interface PagesProps {
  readonly field: Field;
  readonly count: number;
  readonly page: number;
  onPage(page: number): void;
  children(index: number): ComponentChildren;
}

/** A long list costs no more to show than a short one. */
function Pages({ field, count, page: wanted, onPage, children }: PagesProps): VNode {
  const { name } = field;
  const last = Math.ceil(count / PAGE) - 1;
  const page = Math.min(wanted, last);
  const start = page * PAGE;
  return (
    <>
      {last > 0 && (
        <div class="form-pages form-value">
          <Button
            icon="left"
            label={`Earlier in ${name}`}
            disabled={page === 0}
            onClick={() => onPage(page - 1)}
          />
          <NumberEntry
            field={field}
            name={`${name} from`}
            values={[start]}
            options={{ min: 0, max: count - 1 }}
            isWhole
            onChange={([index]) => void onPage(Math.floor(index! / PAGE))}
          />
          <span class="muted">of {count}</span>
          <Button
            icon="right"
            label={`Later in ${name}`}
            disabled={page === last}
            onClick={() => onPage(page + 1)}
          />
        </div>
      )}
      {Array.from({ length: Math.min(PAGE, count - start) }, (_, offset) => children(start + offset))}
    </>
  );
}

export function ListControl(props: ControlProps): VNode {
  const { field } = props;
  const { item } = field.schema as ListSchema;
  return (
    <Items
      {...props}
      canDuplicate
      next={() => freshValue(item)}
      item={(index, trim) => <Control key={index} field={field.part(index, item, String(index))} {...trim} />}
    />
  );
}

export function MapControl(props: ControlProps): VNode {
  const { field } = props;
  const schema = field.schema as MapSchema;
  const entry = (index: number, trim: Trim): VNode => {
    const pair = field.part(index, PAIR, String(index));
    const key = pair.part(0, schema.key, 'key');
    key.guard = (value, at) => {
      if (keysOf(listsOf(field)[at]!).some((other, place) => place !== index && other === value))
        fail('value-invalid', 'Another entry has that key.', 'Give each key once.');
    };
    const heading = (
      <span class="form-value">
        <InlineInput field={key} />
      </span>
    );
    return <Control key={index} field={pair.part(1, schema.item, 'value')} {...trim} heading={heading} />;
  };
  return (
    <Items
      {...props}
      next={(pairs) => [freeKey(schema.key, keysOf(pairs)), freshValue(schema.item)]}
      item={entry}
    />
  );
}

function keysOf(pairs: readonly Json[]): Json[] {
  return (pairs as Json[][]).map(([key]) => key!);
}

function freeKey(schema: Schema, taken: readonly Json[]): Json {
  const first = freshValue(schema);
  const series = (make: (index: number) => Json): Json[] => [first, ...taken].map((_, index) => make(index));
  const candidates =
    schema instanceof EnumSchema
      ? schema.choices
      : schema instanceof NumberSchema
        ? series((index) => (first as number) + index)
        : schema.kind === 'string'
          ? series((index) => `${(first as string) || 'key'}${index || ''}`)
          : [first, ...(typeof first === 'boolean' ? [!first] : [])];
  const used = new Set(taken);
  const free = candidates.findIndex((key) => !used.has(key));
  return free < 0
    ? fail('value-invalid', 'A new entry would have no key of its own.', 'Change or remove an entry first.')
    : candidates[free]!;
}

export function BlobControl({ field, ...trim }: ControlProps): VNode {
  const [page, setPage] = useState(0);
  const { array, options } = field.schema as BlobSchema;
  const count = sharedLength(field);
  // The array would wrap a number that it can't hold, and say nothing.
  const [, type, bits] = /^(\D+)(\d+)/.exec(array.name)!;
  const min = type === 'Int' ? -(2 ** (Number(bits) - 1)) : 0;
  const range = type === 'Float' ? {} : { min, max: min + 2 ** Number(bits) - 1 };
  const cell = (index: number): VNode => {
    const part = field.part(index, number(0, range), String(index));
    return (
      <NumberEntry
        field={field}
        key={index}
        name={part.name}
        axis={part.label}
        values={part.values.map((value) =>
          array.name === 'Float32Array' ? shortFloat(Number(value)) : Number(value),
        )}
        options={range}
        isWhole={type !== 'Float'}
        onChange={field.isReadOnly ? undefined : (values, merge) => part.revise((_, at) => values[at], merge)}
      />
    );
  };
  const cells = (): VNode => (
    <div class="form-value form-cells">
      <Pages field={field} count={count} page={page} onPage={setPage}>
        {cell}
      </Pages>
    </div>
  );
  const resize = (lengths: readonly number[], merge?: string): string | undefined =>
    field.revise((old, at) => Array.from({ length: lengths[at]! }, (_, i) => (old as Json[])[i] ?? 0), merge);
  return (
    <Row field={field} {...trim} nested={count > 0 ? cells : undefined} folded>
      <NumberEntry
        field={field}
        name={`${field.name} length`}
        values={listsOf(field).map((items) => items.length)}
        options={{
          min: 0,
          max: options.maxLength ?? MAX_BLOB_LENGTH,
          unit: `× ${array.name.replace('Array', '')}`,
        }}
        isWhole
        onChange={field.isReadOnly ? undefined : resize}
      />
    </Row>
  );
}
