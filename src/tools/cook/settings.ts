import { join } from 'node:path';
import picomatch from 'picomatch';
import { suggest } from '../../core/errors/index.ts';
import { optional, string, type Bag, type Path, type StructSchema } from '../../core/schema/index.ts';
import { CONFIG_FILE, JsonDocument } from '../../runtime/config/index.ts';
import { folded, readLimited } from './files.ts';
import type { Importer } from './importer.ts';
import { CONTENT_FOLDER, MAX_SETTINGS_BYTES } from './project-folder.ts';
import type { Source } from './sources.ts';

const BUNDLE = optional(string('', { maxLength: 100 }));
const NOTHING = Buffer.from('{}');

export interface AssetSettings {
  /** As the importer's schema gives them. */
  readonly values: unknown;
  /** Equal for equal values. */
  readonly text: string;
  readonly bundle: string | undefined;
  /** Throws an error placed where the field was set. */
  reject(this: void, field: Path, problem: string, remedy: string): never;
}

type Merged = Omit<AssetSettings, 'reject'>;

/** Settings that someone wrote, and where. */
interface Layer {
  readonly document: JsonDocument;
  readonly at: Path;
  readonly fields: Bag;
}

interface Rule extends Layer {
  readonly pattern: string;
  matches(source: Pick<Source, 'path' | 'importer'>): boolean;
}

/** Works out assets' settings: the importer's defaults, then the project's rules in order, then the sidecar. */
export class SettingsReader {
  readonly #root: string;
  readonly #rules: readonly Rule[];
  /** Most assets have the same settings as many others. */
  readonly #shared = new Map<Importer, Map<string, Merged>>();

  /** `importers` are all that the project has. Outside a project, leave them out. */
  constructor(root: string, importers?: readonly Importer[]) {
    this.#root = root;
    this.#rules = importers ? rulesOf(this.#read(CONFIG_FILE), importers) : [];
  }

  /** The patterns that fit none of these. */
  unusedPatterns(sources: readonly Source[]): string[] {
    const unused = this.#rules.filter((rule) => !sources.some((source) => rule.matches(source)));
    return unused.map(({ pattern }) => pattern);
  }

  /** The patterns that fit this one. */
  patternsOf(source: Pick<Source, 'path' | 'importer'>): string[] {
    return this.#rules.filter((rule) => rule.matches(source)).map(({ pattern }) => pattern);
  }

  of({ path, sidecar, importer }: Pick<Source, 'path' | 'sidecar' | 'importer'>): AssetSettings {
    const rules = this.#rules.filter((rule) => rule.matches({ path, importer }));
    const known = ['bundle', ...fieldsOf(importer)];
    const own = sidecar === undefined ? undefined : this.#read(sidecar);
    const layers = (): Layer[] => {
      const document = own ?? new JsonDocument(`${path}.json`, NOTHING);
      const inherited = rules.map((rule) => {
        const fields = Object.entries(rule.fields).filter(([name]) => known.includes(name));
        return { ...rule, fields: Object.fromEntries(fields) };
      });
      return [...inherited, { document, at: [], fields: objectAt(document, [], document.value, known) }];
    };

    const shared = this.#shared.get(importer) ?? new Map<string, Merged>();
    const key = JSON.stringify([rules.map(({ pattern }) => pattern), own?.value]);
    if (!shared.has(key)) this.#shared.set(importer, shared.set(key, merge(layers(), importer)));
    return {
      ...shared.get(key)!,
      reject(field, problem, remedy) {
        const all = layers();
        const { document, at } = all.findLast(({ fields }) => String(field[0]) in fields) ?? all.at(-1)!;
        return document.reject([...at, ...field], 'value-invalid', problem, remedy);
      },
    };
  }

  #read(path: string): JsonDocument {
    return new JsonDocument(path, readLimited(join(this.#root, path), path, MAX_SETTINGS_BYTES));
  }
}

function merge(layers: readonly Layer[], { settings }: Importer): Merged {
  let merged: Bag = {};
  let values: unknown;
  let bundle: string | undefined;
  for (const { document, at, fields } of layers) {
    const { bundle: named, ...rest } = fields;
    if (named !== undefined) bundle = document.accept(BUNDLE, [...at, 'bundle'], named) || undefined;
    // What came before has passed, so a mistake lies in this layer.
    merged = { ...merged, ...rest };
    values = document.accept(settings, at, merged);
  }
  return { values, text: JSON.stringify(settings.encode(values)), bundle };
}

function rulesOf(document: JsonDocument, importers: readonly Importer[]): Rule[] {
  const { content } = document.value as Bag;
  if (content === undefined) return [];
  const known = [...new Set(['bundle', ...importers.flatMap(fieldsOf)])];
  const rules = objectAt(document, ['content'], content);
  return document.keysAt(['content']).map((pattern) => {
    const at = ['content', pattern];
    const glob = folded(pattern.replaceAll('\\', '/')).replace(/^\.?\/|\/$/g, '') || '**';
    const fits = picomatch([glob, `${glob}/**`], { windows: false });
    function matches({ path, importer }: Pick<Source, 'path' | 'importer'>): boolean {
      const inner = folded(path.slice(CONTENT_FOLDER.length + 1));
      if (importer.extensions.some((extension) => inner === glob + extension)) return true;
      // A real folder's name may hold brackets, which mean something else in a glob.
      return `${inner}/`.startsWith(`${glob}/`) || fits(inner);
    }
    return { document, at, pattern, matches, fields: objectAt(document, at, rules[pattern], known) };
  });
}

function fieldsOf({ settings }: Importer): readonly string[] {
  return (settings as Partial<StructSchema>).names ?? [];
}

function objectAt(document: JsonDocument, at: Path, value: unknown, known?: readonly string[]): Bag {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    document.reject(at, 'value-invalid', 'expected an object.', 'Write one, as in { "bundle": "cave" }.');
  const unknown = known && Object.keys(value).find((name) => !known.includes(name));
  if (unknown !== undefined)
    document.reject([...at, unknown], 'field-unknown', 'no such field.', suggest(unknown, known!));
  return value as Bag;
}
