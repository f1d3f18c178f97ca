import type { AuthoredEntity, Complaint, EntityList } from '../../../core/formats/index.ts';
import type { Json, Path } from '../../../core/schema/index.ts';
import { isCanonicalBlock } from '../../scene-files/index.ts';
import { isPlainBlock, SourceText } from '../text/source-text.ts';
import type { BrokenDocument, Conflict, DataDocument, EntityDocument, TextDocument } from './documents.ts';
import { EntityTree } from './entity-tree.ts';
import { sameJson, valueAt, type JsonObject } from './json.ts';
import { documentKindOf, formatOf } from './paths.ts';
import { complaintsOf, contentsOf, parseJson } from './reading.ts';

/** All that a file's text follows from. */
export interface Contents {
  /** The text that was read. */
  readonly text: string;
  /** What the file holds, where that may not be what `text` says. */
  readonly value?: Json;
}

/** A document, with the means to change it. Only operations do. */
export type OpenFile = EntityFile | DataFile | TextFile | BrokenFile;

/** The file as if it had just been saved with these contents. */
export function openFile(path: string, contents: Contents): OpenFile {
  const kind = documentKindOf(path);
  try {
    if (kind === 'text') return new TextFile(path, contents);
    return kind === 'json' ? new DataFile(path, contents) : new EntityFile(path, contents, kind);
  } catch (thrown) {
    return new BrokenFile(path, contents, complaintsOf(thrown));
  }
}

abstract class FileBase {
  path: string;
  conflict: Conflict | undefined;
  protected readonly source: string;
  #saved: Contents;

  constructor(path: string, contents: Contents) {
    this.path = path;
    this.source = contents.text;
    this.#saved = contents;
  }

  get contents(): Contents {
    return { text: this.source };
  }

  get text(): string {
    return this.source;
  }

  get dirty(): boolean {
    return this.#saved.text !== this.source;
  }

  /** What is taken to be on disk. */
  get saved(): Contents {
    return this.#saved;
  }

  markSaved(contents: Contents = this.contents): void {
    this.#saved = contents;
  }
}

export class TextFile extends FileBase implements TextDocument {
  readonly kind = 'text';
}

export class BrokenFile extends FileBase implements BrokenDocument {
  readonly kind = 'broken';
  readonly problems: readonly Complaint[];

  constructor(path: string, contents: Contents, problems: readonly Complaint[]) {
    super(path, contents);
    this.problems = problems;
  }
}

abstract class JsonFile extends FileBase {
  /** What the source says, in the latest version. */
  protected readonly original: Json;
  readonly #layout: SourceText;
  #printed: { value: Json; text: string };

  constructor(path: string, contents: Contents) {
    super(path, contents);
    const written = parseJson(path, contents.text);
    this.original = contentsOf(path, contents.text, written);
    const isCanonical = ['scene', 'prefab', 'tuning'].includes(formatOf(path) ?? '');
    this.#layout = new SourceText(contents.text, written, isCanonical ? isCanonicalBlock : isPlainBlock);
    this.#printed = { value: this.original, text: contents.text };
  }

  abstract get value(): Json;

  override get contents(): Contents {
    const { source: text, value } = this;
    return sameJson(value, this.original) ? { text } : { text, value };
  }

  override get text(): string {
    const { value } = this;
    // An earlier version's file is rewritten only once it is edited.
    if (value !== this.#printed.value)
      this.#printed = {
        value,
        text: sameJson(value, this.original) ? this.source : this.#layout.textOf(value),
      };
    return this.#printed.text;
  }

  protected get savedValue(): Json {
    return this.saved.value === undefined ? this.original : this.saved.value;
  }
}

export class DataFile extends JsonFile implements DataDocument {
  readonly kind = 'json';
  #value: Json;
  /** Several panels ask after each edit, and comparing a large map takes a while. */
  #compared: { readonly value: Json; readonly saved: Json; readonly differs: boolean } | undefined;

  constructor(path: string, contents: Contents) {
    super(path, contents);
    this.#value = this.savedValue;
  }

  get value(): Json {
    return this.#value;
  }

  set value(value: Json) {
    this.#value = value;
  }

  override get dirty(): boolean {
    const [value, saved] = [this.#value, this.savedValue];
    if (this.#compared?.value !== value || this.#compared.saved !== saved)
      this.#compared = { value, saved, differs: !sameJson(value, saved) };
    return super.dirty || this.#compared.differs;
  }

  at(path: Path): Json | undefined {
    return valueAt(this.#value, path);
  }
}

/** An entity and its place. The entity is undefined where the id isn't in use. */
interface Standing {
  readonly entity: AuthoredEntity | undefined;
  readonly previous: string | null;
}

export class EntityFile extends JsonFile implements EntityDocument {
  readonly kind: 'scene' | 'prefab';
  /** For reading. Changes go through this class, which keeps count of them. */
  readonly tree: EntityTree;
  /** How each entity that may have changed since stands on disk. */
  readonly #unsaved = new Map<string, Standing>();
  #value: JsonObject & EntityList;

  constructor(path: string, contents: Contents, kind: 'scene' | 'prefab') {
    super(path, contents);
    this.kind = kind;
    this.#value = this.savedValue as JsonObject & EntityList;
    this.tree = new EntityTree(this.#value.entities);
  }

  get value(): Json {
    const { entities } = this;
    if (entities !== this.#value.entities)
      this.#value = { ...this.#value, entities } as JsonObject & EntityList;
    return this.#value;
  }

  override get dirty(): boolean {
    for (const [id, saved] of this.#unsaved) {
      if (!sameJson(saved.entity, this.get(id)) || saved.previous !== this.tree.previous(id)) return true;
      this.#unsaved.delete(id);
    }
    return super.dirty;
  }

  get size(): number {
    return this.tree.size;
  }

  get entities(): readonly AuthoredEntity[] {
    return this.tree.list;
  }

  get(id: string): AuthoredEntity | undefined {
    return this.tree.get(id);
  }

  childrenOf(parent: string | null): readonly string[] {
    return this.tree.childrenOf(parent);
  }

  indexOf(id: string): number {
    return this.tree.indexOf(id);
  }

  subtree(id: string): AuthoredEntity[] {
    return this.tree.subtree(id);
  }

  compare(a: string, b: string): number {
    return this.tree.compare(a, b);
  }

  insert(entity: AuthoredEntity, after: string | null): void {
    this.#touch(entity.id, this.tree.next(after));
    this.tree.insert(entity, after);
  }

  remove(id: string): void {
    this.#touch(id, this.tree.next(id));
    this.tree.remove(id);
  }

  replace(entity: AuthoredEntity): void {
    this.#touch(entity.id);
    this.tree.replace(entity);
  }

  override markSaved(contents?: Contents): void {
    super.markSaved(contents);
    this.#unsaved.clear();
    if (contents?.text !== this.source) return;
    for (const { id } of this.entities) this.#unsaved.set(id, { entity: undefined, previous: null });
    (this.savedValue as JsonObject & EntityList).entities.forEach((entity, at, all) =>
      this.#unsaved.set(entity.id, { entity, previous: all[at - 1]?.id ?? null }),
    );
  }

  #touch(...ids: (string | undefined)[]): void {
    for (const id of ids)
      if (id !== undefined && !this.#unsaved.has(id))
        this.#unsaved.set(id, { entity: this.get(id), previous: this.tree.previous(id) });
  }
}
