// Which control shows each kind of schema. Collections and variants come back here for their parts.

import type { ComponentType, VNode } from 'preact';
import { StructSchema } from '../../../../../core/schema/index.ts';
import { BlobControl, ListControl, MapControl } from './collections.tsx';
import type { Field } from './field.ts';
import { AssetInput, EntityInput } from './references.tsx';
import { Row, type ControlProps } from './row.tsx';
import { BooleanInput, ChoiceInput, JsonInput, NumberInput, StringInput } from './scalars.tsx';
import { OptionalControl, ParamsControl, StructControl, UnionControl } from './variants.tsx';
import { ColorInput, RotationInput, VectorInput } from './vectors.tsx';

/** Those that fit in one row. */
const INPUTS: Readonly<Record<string, ComponentType<{ field: Field }>>> = {
  number: NumberInput,
  float32: NumberInput,
  integer: NumberInput,
  boolean: BooleanInput,
  string: StringInput,
  enum: ChoiceInput,
  entity: EntityInput,
  asset: AssetInput,
  vec2: VectorInput,
  vec3: VectorInput,
  vec4: VectorInput,
  quat: RotationInput,
  color: ColorInput,
};

export function InlineInput({ field }: { field: Field }): VNode {
  const Input = (field.fits && INPUTS[field.schema.kind]) || JsonInput;
  return <Input field={field} />;
}

/** A field's row, with those of its parts. */
export function Control(props: ControlProps): VNode {
  const { field } = props;
  const { kind } = field.schema;
  const nesting: Record<string, ComponentType<ControlProps>> = {
    list: ListControl,
    map: MapControl,
    blob: BlobControl,
    optional: OptionalControl,
    union: UnionControl,
    params: ParamsControl,
  };
  const Nesting = field.schema instanceof StructSchema && !INPUTS[kind] ? StructControl : nesting[kind];
  if (Nesting && field.fits) return <Nesting {...props} />;
  return (
    <Row {...props}>
      <InlineInput field={field} />
    </Row>
  );
}
