import { struct } from '../../../core/schema/index.ts';
import type { Placeholder } from '../../../core/formats/index.ts';
import type { Importer } from '../importer.ts';
import { readStrings, STRINGS_EXTENSION } from './file.ts';

const TYPES: Readonly<Record<Placeholder['kind'], string>> = {
  text: 'string | number',
  select: 'string | boolean',
  number: 'number',
  plural: 'number',
  selectordinal: 'number',
};

export const stringsImporter: Importer = {
  kind: 'strings',
  extensions: [STRINGS_EXTENSION],
  version: 1,
  settings: struct({}),
  async cook(job) {
    const { language, name, direction, fallback, source, messages } = readStrings(job.path, job.bytes);
    const all = [...messages];
    const keys = all.map(([key, { placeholders }]) => [key, typesOf(placeholders)] as const);
    job.report({ language, messages: all.length, keys: Object.fromEntries(keys) });
    const texts = Object.fromEntries(all.map(([key, { text }]) => [key, text]));
    const file = job.emit('.json', JSON.stringify(texts));
    return { kind: 'strings', file, language, name, direction, fallback, source: source || undefined };
  },
};

/** Each placeholder's type. One that is both shown and counted is a number. */
function typesOf(placeholders: readonly Placeholder[]): Record<string, string> {
  const types = new Map<string, string>();
  for (const { name, kind } of placeholders)
    if (kind !== 'text' || !types.has(name)) types.set(name, TYPES[kind]);
  return Object.fromEntries(types);
}

/** The type of a handle, from the `keys` that the importer reported. */
export function stringsTypeOf(keys: unknown): string {
  const membersOf = (record: unknown, write: (value: unknown) => string): string =>
    `{ ${Object.entries(record as object)
      .map(([name, value]) => `${JSON.stringify(name)}: ${write(value)}`)
      .join('; ')} }`;
  return `import('tickwright').StringsHandle<${membersOf(keys, (values) => membersOf(values, String))}>`;
}
