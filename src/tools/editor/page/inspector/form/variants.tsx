import type { VNode } from 'preact';
import { asset } from '../../../../../core/assets/index.ts';
import {
  boolean,
  color,
  number,
  vec2,
  vec3,
  vec4,
  type Json,
  type OptionalSchema,
  type Schema,
  type StructSchema,
  type UnionSchema,
} from '../../../../../core/schema/index.ts';
import { Button } from '../../widgets/index.ts';
import { Control } from './control.tsx';
import { MIXED } from './entry.tsx';
import { titleOf, type Field } from './field.ts';
import { Row, tell, type ControlProps } from './row.tsx';
import { Checkbox, Choice } from './scalars.tsx';
import { checkValue, freshValue, isObject, refusalOf, type JsonObject } from './values.ts';

/** A row for each of a struct's fields. */
export function Members({ field, omit = [] }: { field: Field; omit?: readonly string[] }): VNode {
  const names = (field.schema as StructSchema).names.filter((name) => !omit.includes(name));
  return (
    <>
      {names.map((name) => (
        <Control key={name} field={field.member(name)} />
      ))}
    </>
  );
}

export function StructControl({ field, ...trim }: ControlProps): VNode {
  return (
    <Row field={field} {...trim} nested={() => <Members field={field} />}>
      <span class="grow" />
    </Row>
  );
}

export function OptionalControl({ field, ...trim }: ControlProps): VNode {
  const { present } = field.schema as OptionalSchema;
  const states = field.values.map((value) => value !== null);
  const turn = (on: boolean): void =>
    tell(
      field,
      field.revise((old) => (on ? (old ?? freshValue(present)) : null)),
    );
  const before = (
    <>
      {trim.before}
      <Checkbox
        name={`${field.name} is set`}
        states={states}
        onChange={field.isReadOnly ? undefined : turn}
      />
    </>
  );
  // A reference can be null itself, and so says all that the checkbox would.
  if (freshValue(present) === null) return <Control field={field.as(present)} {...trim} />;
  if (states.every(Boolean)) return <Control field={field.as(present)} {...trim} before={before} />;
  return (
    <Row field={field} {...trim} before={before}>
      <span class="grow muted">{states.some(Boolean) ? MIXED : 'None'}</span>
    </Row>
  );
}

export function UnionControl({ field, ...trim }: ControlProps): VNode {
  const { variants } = field.schema as UnionSchema;
  const kinds = field.values.map((value) => (value as JsonObject).kind as string);
  const variant = kinds.every((kind) => kind === kinds[0]) ? variants.get(kinds[0]) : undefined;
  /** Fields that the two variants share keep their values. */
  const switched = (old: Json, kind: string): Json => {
    const { fields } = variants.get(kind)!;
    const kept = Object.entries(old as JsonObject).filter(
      ([name, value]) => Object.hasOwn(fields, name) && !refusalOf(() => checkValue(fields[name]!, value)),
    );
    return { ...Object.fromEntries(kept), kind };
  };
  const members = (): VNode => <Members key={kinds[0]} field={field.as(variant!)} omit={['kind']} />;
  const choose = (kind: string): void =>
    tell(
      field,
      field.revise((old) => switched(old, kind)),
    );
  return (
    <Row field={field} {...trim} nested={variant && variant.names.length > 1 ? members : undefined}>
      <Choice
        name={field.name}
        choices={[...variants.keys()] as string[]}
        values={kinds}
        onChange={field.isReadOnly ? undefined : choose}
      />
    </Row>
  );
}

/** What a material's parameter can be, with a first value that shows its type. */
const PARAMS = {
  number: [number(), 0],
  boolean: [boolean(), false],
  colour: [color(), '#ffffff'],
  vec2: [vec2(), { x: 0, y: 0 }],
  vec3: [vec3(), { x: 0, y: 0, z: 0 }],
  vec4: [vec4(), { x: 0, y: 0, z: 0, w: 0 }],
  image: [asset('image'), null],
} satisfies Record<string, [Schema, Json]>;

function paramType(value: Json | undefined): keyof typeof PARAMS {
  if (isObject(value))
    return 'w' in value ? 'vec4' : 'z' in value ? 'vec3' : 'y' in value || 'x' in value ? 'vec2' : 'colour';
  if (typeof value === 'string') return value.startsWith('#') ? 'colour' : 'image';
  return typeof value === 'boolean' ? 'boolean' : value === null ? 'image' : 'number';
}

/** Named values whose types only a shader knows, so each is shown as what it looks like. */
export function ParamsControl({ field, ...trim }: ControlProps): VNode {
  const { editor } = field.form;
  const all = field.values as JsonObject[];
  const names = Object.keys(all[0]!).filter((name) => all.every((params) => Object.hasOwn(params, name)));
  async function add(value: Json): Promise<void> {
    const check = (text: string): string | undefined =>
      /^[a-z_]\w*$/i.test(text.trim()) ? undefined : 'Give its name as the shader declares it.';
    const name = await editor.prompt({ title: 'Add a parameter', label: 'Name', action: 'Add', check });
    if (name)
      tell(
        field,
        field.revise((old) => ({ [name.trim()]: value, ...(old as JsonObject) })),
      );
  }
  const row = (name: string): VNode => {
    const part = field.part(name, PARAMS[paramType(all[0]![name])][0], titleOf(name));
    const remove = (
      <Button icon="minus" label={`Remove ${part.name}`} onClick={() => tell(part, part.set(undefined))} />
    );
    return <Control key={name} field={part} after={!field.isReadOnly && remove} />;
  };
  const types = Object.entries(PARAMS).map(([type, [, value]]) => ({
    title: titleOf(type),
    run: () => add(value),
  }));
  return (
    <Row field={field} {...trim} nested={names.length > 0 ? () => names.map(row) : undefined}>
      <span class="grow muted">{names.length === 0 && 'None'}</span>
      {!field.isReadOnly && (
        <Button
          icon="add"
          label={`Add to ${field.name}`}
          onClick={(event) => editor.showMenu(event.currentTarget, types)}
        />
      )}
    </Row>
  );
}
