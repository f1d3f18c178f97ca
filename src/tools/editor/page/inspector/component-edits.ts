// The batches that the inspector makes. They write only what differs from the default, or from the prefab.

import type { Kind } from '../../../../core/ecs/index.ts';
import { fail } from '../../../../core/errors/index.ts';
import { struct, StructSchema, type Json, type Path, type Schema } from '../../../../core/schema/index.ts';
import { sameJson, valueAt, type Batch, type Operation, type Preview } from '../../../authoring/index.ts';
import type { FormChange } from './form/api.ts';
import { titleOf } from './form/field.ts';
import {
  checkValue,
  differences,
  isObject,
  isSame,
  refusalOf,
  tidied,
  type JsonObject,
} from './form/values.ts';

export function authoredOf(preview: Preview, path: string): JsonObject {
  return (preview.authoredOf(path) ?? {}) as JsonObject;
}

/** One `set` for each entity to which it makes a difference. */
function setting(
  preview: Preview,
  paths: readonly string[],
  name: string,
  place: (path: string, index: number) => readonly [at: Path, value: Json | undefined],
): Batch {
  const operations = paths.flatMap((id, index): Operation[] => {
    const [path, value] = place(id, index);
    if (sameJson(valueAt(authoredOf(preview, id), path), value)) return [];
    return [{ op: 'set', file: preview.path, id, path, ...(value !== undefined && { value }) }];
  });
  const whose = paths.length === 1 ? preview.labelOf(paths[0]!) : `${paths.length} entities`;
  return { name: `${name} ${whose}`, operations };
}

export function setField(preview: Preview, paths: readonly string[], kind: Kind, change: FormChange): Batch {
  if (change.at.length === 0) return setComponent(preview, paths, kind, change.values[0] ?? {});
  // Structs and vectors merge with what lies beneath them, and any other value stands whole.
  let [schema, depth]: [Schema, number] = [kind.schema, 0];
  while (depth < change.at.length && schema instanceof StructSchema)
    schema = schema.fields[change.at[depth++]!]!;
  const head = [kind.name, ...change.at.slice(0, depth)];
  const batch = setting(
    preview,
    paths,
    `Set ${titleOf(String(change.at[0])).toLowerCase()} of`,
    (path, index) => {
      const authored = authoredOf(preview, path);
      const inherited = preview.inheritedOf(path);
      const beneath = valueAt(inherited, head);
      const whole = valueAt(change.wholes[index], head.slice(1));
      const { value } = differences(
        struct({ value: schema }),
        whole === undefined ? {} : { value: whole },
        beneath === undefined ? {} : { value: beneath },
      );
      if (value === undefined) return [emptied(authored, head, inherited?.[kind.name] ? 1 : 2), undefined];
      // The form shows a map as pairs, however the file writes it.
      if (schema.kind === 'map' && Array.isArray(value) && isObject(valueAt(authored, head)))
        return [head, Object.fromEntries(value)];
      const at = [kind.name, ...change.at];
      const holder = valueAt(authored, at.slice(0, -1));
      if (at.length === head.length || typeof holder !== 'object' || !holder) return [head, value];
      // The file has the rest of it already, perhaps over many lines.
      const part = change.values[index];
      return [at, part === undefined ? undefined : tidied(change.schema, part)];
    },
  );
  return { ...batch, merge: change.merge };
}

/** The outermost place, of at least `least` keys, that holds nothing but the way to `at`. */
function emptied(authored: JsonObject, at: Path, least: number): Path {
  const holder = valueAt(authored, at.slice(0, -1));
  const isAlone = isObject(holder) && isSame(Object.keys(holder), [at.at(-1)]);
  return isAlone && at.length > least ? emptied(authored, at.slice(0, -1), least) : at;
}

/** Gives each entity the component with exactly these values, and defaults for the rest. */
export function setComponent(
  preview: Preview,
  paths: readonly string[],
  kind: Kind,
  values: Json,
  verb = 'Set',
): Batch {
  return setting(preview, paths, `${verb} ${kind.name} on`, (path) => {
    const inherited = preview.inheritedOf(path)?.[kind.name];
    const own = differences(kind.schema, values, inherited);
    return [[kind.name], inherited && Object.keys(own).length === 0 ? undefined : own];
  });
}

/** Entities that have it already keep their values. One that its instance had removed is back as the prefab has it. */
export function addComponent(preview: Preview, paths: readonly string[], { name }: Kind): Batch {
  return setting(preview, paths, `Add ${name} to`, (path) => [
    [name],
    authoredOf(preview, path)[name] ?? (preview.inheritedOf(path)?.[name] ? undefined : {}),
  ]);
}

export function removeComponent(preview: Preview, paths: readonly string[], name: string): Batch {
  return setting(preview, paths, `Remove ${name} from`, (path) => {
    const isOwn = !preview.inheritedOf(path)?.[name] && authoredOf(preview, path)[name] !== undefined;
    return [[name], isOwn ? undefined : null];
  });
}

/** Takes a value that the code refuses out of the file. */
export function clearValue(preview: Preview, path: string, at: Path): Batch {
  return setting(preview, [path], `Clear ${at.at(-1)} of`, () => [at, undefined]);
}

export function setGroup(preview: Preview, paths: readonly string[], group: string): Batch {
  return setting(preview, paths, 'Set the group of', () => [['group'], group || undefined]);
}

/** As it stands in a file, so that it can be pasted there too. */
export function componentText(name: string, values: Json, kind: Kind | undefined): string {
  return JSON.stringify({ [name]: kind ? tidied(kind.schema, values) : values });
}

/** Takes what `componentText` gave, or a component's line from a file. */
export function pasteComponent(
  preview: Preview,
  paths: readonly string[],
  text: string,
  kinds: readonly Kind[],
): Batch {
  const line = text.trim().replace(/,$/, '');
  let pasted: unknown;
  refusalOf(() => (pasted = JSON.parse(line.startsWith('{') ? line : `{${line}}`)));
  const [[name, values] = [], ...others] = isObject(pasted) ? Object.entries(pasted) : [];
  const kind = kinds.find((one) => one.name === name);
  if (!kind || others.length > 0) {
    const wanted = kinds.length === 1 ? kinds[0]!.name : 'component';
    return fail('paste-invalid', `The clipboard holds no ${wanted}.`, "Copy one from its card's menu.");
  }
  checkValue(kind.schema, values!, kind.name);
  return setComponent(preview, paths, kind, values!, 'Paste');
}
