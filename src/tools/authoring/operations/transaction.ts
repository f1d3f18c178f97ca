import { fail } from '../../../core/errors/index.ts';
import type { AuthoredEntity } from '../../../core/formats/index.ts';
import type { Json } from '../../../core/schema/index.ts';
import type { DataFile, EntityFile, OpenFile } from '../document/files.ts';
import { sameJson } from '../document/json.ts';
import { isInTrash } from '../document/paths.ts';
import type { EntityChange, FileChange } from '../notices.ts';

/** Something to do on disk. `text` stands in for a file to move that is no longer there. */
export type DiskAction =
  | { readonly write: string; readonly text: string; readonly isNew: boolean }
  | { readonly move: string; readonly to: string; readonly text: (() => string) | undefined };

/** How things stood before one or more transactions, so that listeners hear only of what differs in the end. */
export class Before {
  readonly files = new Map<string, OpenFile | undefined>();
  readonly entities = new Map<
    EntityFile,
    Map<string, { entity: AuthoredEntity | undefined; moved: boolean }>
  >();
  readonly values = new Map<DataFile, Json>();

  noteEntity(file: EntityFile, id: string, moved: boolean): void {
    if (!this.entities.has(file)) this.entities.set(file, new Map());
    const known = this.entities.get(file)!;
    if (!known.has(id)) known.set(id, { entity: file.get(id), moved });
    else known.get(id)!.moved ||= moved;
  }

  changesTo(files: ReadonlyMap<string, OpenFile>): FileChange[] {
    const changes = new Map<string, FileChange>();
    for (const [file, before] of this.files) {
      const after = files.get(file);
      if (before === after || isInTrash(file)) continue;
      const kind = after ? (before ? 'replaced' : 'opened') : 'closed';
      const isRenamed = !after && files.get(before!.path) === before && !isInTrash(before!.path);
      changes.set(file, { file, kind, entities: [], ...(isRenamed && { renamedTo: before!.path }) });
    }
    const noteEdit = (edited: OpenFile, entities: EntityChange[]): void => {
      const file = edited.path;
      if (files.get(file) === edited && !changes.has(file) && !isInTrash(file))
        changes.set(file, { file, kind: 'edited', entities });
    };
    for (const [file, value] of this.values) if (!sameJson(value, file.value)) noteEdit(file, []);
    for (const [file, known] of this.entities) {
      const all = Array.from(known, ([id, { entity, moved }]) => ({
        id,
        before: entity,
        after: file.get(id),
        moved,
      }));
      const gone = all.filter(({ before, after }) => before && !after);
      const others = all.filter(({ before, after, moved }) => after && (moved || !sameJson(before, after)));
      others.sort((a, b) => file.compare(a.id, b.id));
      if (gone.length + others.length > 0) noteEdit(file, [...gone, ...others]);
    }
    return [...changes.values()];
  }
}

/** The only code that changes documents. It can take back all that it has done. */
export class Transaction {
  /** What its file operations need done on disk, in order. */
  readonly disk: DiskAction[] = [];
  /** The files whose contents it has changed. */
  readonly edited = new Set<OpenFile>();
  /** Whether those are to be saved at once. */
  saves = false;
  /** Who hears of its changes, and of their being taken back. */
  before: Before;
  readonly files: Map<string, OpenFile>;
  readonly #reversals: (() => void)[] = [];

  constructor(files: Map<string, OpenFile>, before: Before) {
    this.files = files;
    this.before = before;
  }

  file(path: string): OpenFile {
    return this.files.get(path) ?? fail('document-closed', `${path} is not open.`, 'Open it first.');
  }

  insert(file: EntityFile, entity: AuthoredEntity, after: string | null): void {
    this.#changeEntity(
      file,
      entity.id,
      true,
      () => file.insert(entity, after),
      () => file.remove(entity.id),
    );
  }

  remove(file: EntityFile, entity: AuthoredEntity): void {
    const after = file.tree.previous(entity.id);
    this.#changeEntity(
      file,
      entity.id,
      true,
      () => file.remove(entity.id),
      () => file.insert(entity, after),
    );
  }

  replace(file: EntityFile, entity: AuthoredEntity): void {
    const old = file.get(entity.id)!;
    this.#changeEntity(
      file,
      entity.id,
      false,
      () => file.replace(entity),
      () => file.replace(old),
    );
  }

  setValue(file: DataFile, value: Json): void {
    this.edited.add(file);
    this.swap(file.value, value, (next) => {
      if (!this.before.values.has(file)) this.before.values.set(file, file.value);
      file.value = next;
    });
  }

  /** Puts a file at a path, or leaves none there. */
  put(path: string, file: OpenFile | undefined): void {
    this.swap(this.files.get(path), file, (next) => {
      if (!this.before.files.has(path)) this.before.files.set(path, this.files.get(path));
      if (next) this.files.set((next.path = path), next);
      else this.files.delete(path);
    });
  }

  /** Assigns `next` now, and `old` if the transaction is rolled back. */
  swap<Value>(old: Value, next: Value, assign: (value: Value) => void): void {
    assign(next);
    this.#reversals.push(() => assign(old));
  }

  rollBack(): void {
    while (this.#reversals.length > 0) this.#reversals.pop()!();
  }

  #changeEntity(file: EntityFile, id: string, moved: boolean, change: () => void, reverse: () => void): void {
    this.edited.add(file);
    this.swap(reverse, change, (work) => {
      this.before.noteEntity(file, id, moved);
      work();
    });
  }
}
