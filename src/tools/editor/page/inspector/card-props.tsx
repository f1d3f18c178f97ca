import type { VNode } from 'preact';
import { fail, suggest } from '../../../../core/errors/index.ts';
import { StructSchema, type Json, type Path } from '../../../../core/schema/index.ts';
import type { CardProps } from './api.ts';
import { Control } from './form/control.tsx';
import type { Field } from './form/field.ts';
import { FieldNumber } from './form/number-entry.tsx';
import { Row } from './form/row.tsx';
import { defaultOf, isSame, refusalOf, tidied, type JsonObject } from './form/values.ts';
import { Members } from './form/variants.tsx';
import type { Subject } from './subject.ts';

/** What a component's own card is given. `root` is the whole component. */
export function cardProps({ editor, paths }: Subject, root: Field): CardProps {
  const memberOf = (holder: Field, name: string | number): Field => {
    const names = holder.schema instanceof StructSchema ? holder.schema.names : [];
    if (names.includes(name as string)) return holder.member(name as string);
    return fail('field-unknown', `${holder.name} has no field "${name}".`, suggest(String(name), names));
  };
  const rows = (...names: string[]): VNode => (
    <>
      {names.map((name) => (
        <Control key={name} field={memberOf(root, name)} />
      ))}
    </>
  );
  return {
    editor,
    paths,
    values: root.values as JsonObject[],
    readOnly: root.isReadOnly,
    set(at: string | Path, value: Json, merge?: string) {
      if (root.isReadOnly) return "The running game's values can't be edited.";
      let field = root;
      return refusalOf(() => (field = [at].flat().reduce(memberOf, root))) ?? field.set(value, merge);
    },
    rows,
    rowsExcept: (...names) => <Members field={root} omit={names} />,
    section(title, ...names) {
      const fields = names.map((name) => memberOf(root, name));
      const isPlain = fields.every(({ schema, values }) =>
        values.every((value) => isSame(tidied(schema, value), tidied(schema, defaultOf(schema)))),
      );
      return <Row label={title} field={fields} folded={isPlain} nested={() => rows(...names)} />;
    },
    axes(label, names) {
      const axes = Object.entries(names).map(([axis, name]) => ({ axis, field: memberOf(root, name) }));
      return (
        <Row label={label} field={axes.map(({ field }) => field)}>
          {axes.map(({ axis, field }) => (
            <FieldNumber key={axis} field={field} axis={axis} name={`${label} ${axis}`} />
          ))}
        </Row>
      );
    },
  };
}
