// Which mentions are references, and to what.

import { posix } from 'node:path';
import { tuningKindName } from '../../../../core/formats/index.ts';
import type { Fields, Path, Schema } from '../../../../core/schema/index.ts';
import { namesPrefab, type Source } from '../../../cook/index.ts';
import { chainOf, type Use } from '../../line/assets.ts';
import { targetOf, type HandleMention, type Mention, type TextMention } from './mention.ts';
import { isUnder, type ProjectFiles } from './project-files.ts';

export interface Reference {
  readonly file: string;
  readonly mention: Mention;
  /** The paths of what it stands for. Code that takes a folder of `content` stands for all its assets. */
  readonly targets: readonly string[];
  readonly doubt: string | undefined;
  /** For a handle: how many of its keys lead to the asset or the folder, and which it is. */
  readonly depth?: number;
  readonly isFolder?: boolean;
}

type Finding = Omit<Reference, 'file' | 'mention' | 'doubt'> & { readonly doubt?: string | undefined };
type Container = Schema &
  Partial<Record<'present' | 'body' | 'key' | 'item', Schema>> & {
    readonly fields?: Fields;
    readonly variants?: ReadonlyMap<unknown, Schema>;
  };

/** Every reference in a project to one of its files. */
export function referencesOf(project: ProjectFiles): Reference[] {
  const resolver = new Resolver(project);
  return Array.from(project.mentions()).flatMap(([file, mention]) => {
    const found = mention.form === 'handle' ? resolver.handle(mention) : resolver.text(file, mention);
    if (!found || found.targets.length === 0) return [];
    return { file, mention, ...found, doubt: mention.doubt ?? found.doubt };
  });
}

export function useOf({ file, mention, depth }: Reference, doubt: string | undefined): Use {
  const text =
    mention.form === 'handle'
      ? `content${chainOf(mention.keys.slice(0, depth).map(({ key }) => key))}`
      : mention.value;
  return { file, line: mention.line, text, doubt };
}

/** What uses these files, from outside them. A level is left out, since its map is named beside it. */
export function usesOf(references: readonly Reference[], paths: ReadonlySet<string>): Use[] {
  return references
    .filter(({ mention }) => mention.form !== 'level')
    .filter(({ file, targets }) => !paths.has(file) && targets.some((target) => paths.has(target)))
    .map((reference) => useOf(reference, reference.doubt));
}

class Resolver {
  readonly #project: ProjectFiles;
  readonly #sources: readonly Source[];
  readonly #byName: ReadonlyMap<string, Source>;
  readonly #prefabsByClass = new Map<string, string[]>();

  constructor(project: ProjectFiles) {
    this.#project = project;
    this.#sources = [...project.inventory.sources.values()];
    this.#byName = new Map(this.#sources.map((source) => [source.name, source]));
  }

  handle({ keys, picked }: HandleMention): Finding | undefined {
    const words = keys.map(({ key }) => key);
    for (let depth = 1; depth <= words.length; depth++) {
      const source = this.#byName.get(words.slice(0, depth).join('/'));
      if (source) return { targets: [source.path], depth };
    }
    const folders = picked?.map((key) => [...words, key].join('/')) ?? [words.join('/')];
    const within = this.#sources.filter(({ name }) => folders.some((one) => !one || isUnder(one, name)));
    const doubt = picked ? undefined : 'The code takes the whole folder, and may pick from it by any name.';
    return { targets: within.map(({ path }) => path), depth: words.length, isFolder: true, doubt };
  }

  text(file: string, { form, value, at, isOptional, map }: TextMention): Finding | undefined {
    const project = this.#project;
    switch (form) {
      case 'path': {
        const target = targetOf(file, value);
        const isSchema = target.startsWith('.tickwright/');
        const exists = project.files.has(target) || (!isOptional && project.folders.has(target));
        return exists || isSchema ? { targets: [target] } : undefined;
      }
      case 'name': {
        const source = this.#byName.get(value);
        if (!source || !at) return source && { targets: [source.path] };
        const kinds = this.#kindsAt(file, at);
        if (kinds?.length && kinds.every((kind) => kind === 'asset')) return { targets: [source.path] };
        if (kinds?.length && !kinds.includes('asset') && !kinds.includes('string')) return undefined;
        const doubt = kinds?.length
          ? 'It is in a field of text, which may or may not mean the asset.'
          : "The code doesn't define this field at present.";
        return { targets: [source.path], doubt };
      }
      case 'level': {
        const source = this.#byName.get(map!);
        const isNamedAfterFile =
          source?.importer.extensions.includes('.tmj') && posix.parse(source.path).name === value;
        return isNamedAfterFile ? { targets: [source!.path] } : undefined;
      }
      case 'class':
        return { targets: this.#prefabsOf(value) };
      case 'module':
        return { targets: this.#modulesOf(file, value) };
      case 'pattern':
        return undefined;
    }
  }

  #prefabsOf(className: string): string[] {
    if (!this.#prefabsByClass.has(className)) {
      const fitting = this.#sources.filter(
        ({ name, importer }) => importer.kind === 'prefab' && namesPrefab(className, name),
      );
      this.#prefabsByClass.set(
        className,
        fitting.map(({ path }) => path),
      );
    }
    return this.#prefabsByClass.get(className)!;
  }

  #modulesOf(file: string, specifier: string): string[] {
    const words = specifier.split('::').filter((word) => word !== 'super' && word !== 'package');
    const isNamed = (path: string): boolean => words.includes(posix.basename(path, '.wesl'));
    return [...this.#project.files].filter(
      (path) => path !== file && path.endsWith('.wesl') && isNamed(path),
    );
  }

  /** The kinds of schema that a value may have. A union's variants can disagree. */
  #kindsAt(file: string, at: Path): string[] | undefined {
    const source = this.#project.inventory.sources.get(file);
    const isTuning = source?.importer.kind === 'tuning';
    const first = isTuning ? 0 : at[2] === 'overrides' ? 4 : 2;
    if (!isTuning && at.length <= first + 1) return ['key'];
    const kind = this.#project.master.schemas?.findKind(
      isTuning ? tuningKindName(source.name) : String(at[first]),
    );
    return kind && kindsWithin(kind.schema, at.slice(first + 1));
  }
}

function kindsWithin(schema: Container, at: Path): string[] {
  const { kind, present, body, variants, fields, key, item } = schema;
  const inner = present ?? body;
  if (inner) return kindsWithin(inner, at);
  if (variants) return [...variants.values()].flatMap((variant) => kindsWithin(variant, at));
  if (at.length === 0) return [kind];
  // A parameter that is text, and is no colour, is an image.
  if (kind === 'params') return ['asset'];
  if (key) return kindsWithin(at[1] === 0 ? key : item!, at.slice(2));
  const part = item ?? (fields && Object.hasOwn(fields, at[0]!) ? fields[at[0]!] : undefined);
  return part ? kindsWithin(part, at.slice(1)) : [];
}
