import { fail } from '../../../core/errors/index.ts';
import { describeValue, type Json } from '../../../core/schema/index.ts';
import type { OpenDocument } from '../document/documents.ts';
import { openFile, type Contents, type DataFile, type OpenFile } from '../document/files.ts';
import { pathText, sameJson, valueAt, withValueAt } from '../document/json.ts';
import { documentKindOf, TRASH_FOLDER } from '../document/paths.ts';
import { insertEntity, moveEntity, removeEntity, setEntity } from './entity-operations.ts';
import type { Operation, SetJson, SetText, SpliceJson } from './operations.ts';
import type { Transaction } from './transaction.ts';

/** Carries out operations, and returns those that undo them. `id` is unique, and names what goes to the trash. */
export function perform(change: Transaction, operations: readonly Operation[], id: string): Operation[] {
  return operations
    .map((operation, at) => performOne(change, operation, `${TRASH_FOLDER}/${id}.${at}`))
    .reverse()
    .flat();
}

/** The document, if it is of one of these kinds. */
export function ofKind<Document extends OpenDocument, Kind extends OpenDocument['kind']>(
  document: Document,
  ...kinds: Kind[]
): Document & { readonly kind: Kind } {
  if (kinds.includes(document.kind as Kind)) return document as Document & { readonly kind: Kind };
  if (document.kind === 'broken') {
    const { code, problem, remedy } = document.problems[0]!;
    fail(code, problem, remedy);
  }
  const use = { json: 'setJson', text: 'setText' }[document.kind as string] ?? 'insert, remove, move and set';
  return fail(
    'document-kind',
    `${document.path} is not a ${kinds.join(' or ')} file.`,
    `Edit it with ${use}.`,
  );
}

function performOne(change: Transaction, operation: Operation, trash: string): Operation[] {
  const { file: path } = operation;
  switch (operation.op) {
    case 'createFile':
      refuseTaken(change, path);
      change.put(path, soundFile(path, { text: operation.text }));
      change.disk.push({ write: path, text: operation.text, isNew: true });
      return [{ op: 'deleteFile', file: path }];
    case 'addFile':
      return rename(change, `${TRASH_FOLDER}/${operation.from}`, path);
    case 'deleteFile':
      return rename(change, path, `${trash}/${path}`);
    case 'renameFile':
      return rename(change, path, operation.to);
    case 'setText':
      return setText(change, change.file(path), operation);
    case 'setJson':
      return setJson(change, ofKind(change.file(path), 'json'), operation);
    case 'spliceJson':
      return spliceJson(change, ofKind(change.file(path), 'json'), operation);
  }
  const file = ofKind(change.file(path), 'scene', 'prefab');
  if (operation.op === 'insert') return insertEntity(change, file, operation);
  if (operation.op === 'remove') return removeEntity(change, file, operation.id);
  return operation.op === 'move' ? moveEntity(change, file, operation) : setEntity(change, file, operation);
}

function setJson(change: Transaction, file: DataFile, { path, value }: SetJson): Operation[] {
  const old = file.at(path);
  if (sameJson(old, value)) return [];
  const index = path.at(-1);
  const splice = {
    op: 'spliceJson',
    file: file.path,
    path: path.slice(0, -1),
    remove: 1,
    insert: [],
  } as const;
  if (value === undefined && typeof index === 'number') return spliceJson(change, file, { ...splice, index });
  // Undoing also takes away the objects that were made on the way.
  const made = path.findIndex((_, at) => (file.at(path.slice(0, at + 1)) ?? null) === null);
  const reach = file.value === null ? [] : made < 0 ? path : path.slice(0, made + 1);
  const previous = file.at(reach);
  change.setValue(file, withValueAt(file.value, path, value) ?? null);
  return [
    { op: 'setJson', file: file.path, path: reach, ...(previous !== undefined && { value: previous }) },
  ];
}

function spliceJson(change: Transaction, file: DataFile, operation: SpliceJson): Operation[] {
  const { path, index, remove, insert } = operation;
  const list = valueAt(file.value, path);
  if (!Array.isArray(list) || index + remove > list.length) {
    const problem = `${file.path} ${pathText(path)}: expected a list of at least ${index + remove}, found ${describeValue(list)}.`;
    fail('path-invalid', problem, 'Check the path and the index.');
  }
  const taken: Json[] = list.slice(index, index + remove);
  if (sameJson(taken, insert)) return [];
  change.setValue(
    file,
    withValueAt(file.value, path, list.slice(0, index).concat(insert, list.slice(index + remove)))!,
  );
  return [{ ...operation, remove: insert.length, insert: taken }];
}

function setText(change: Transaction, old: OpenFile, { text, value }: SetText): Operation[] {
  const { path, contents } = ofKind(old, 'scene', 'prefab', 'json', 'text');
  const given = { text, ...(value !== undefined && { value }) };
  if (sameJson(contents, given)) return [];
  const file = soundFile(path, given);
  file.markSaved(old.saved);
  file.conflict = old.conflict;
  change.put(path, file);
  change.edited.add(file);
  return [{ op: 'setText', file: path, ...contents }];
}

function rename(change: Transaction, from: string, to: string): Operation[] {
  if (from === to) return [];
  refuseTaken(change, to);
  const file = change.files.get(from);
  if (documentKindOf(from) !== documentKindOf(to))
    fail('document-kind', `${from} would become another kind of file as ${to}.`, 'Keep its extension.');
  change.disk.push({ move: from, to, text: file && (() => file.text) });
  if (file) {
    change.put(from, undefined);
    change.put(to, file);
  }
  return [{ op: 'renameFile', file: to, to: from }];
}

function soundFile(path: string, contents: Contents): OpenFile {
  return ofKind(openFile(path, contents), 'scene', 'prefab', 'json', 'text');
}

function refuseTaken({ files }: Transaction, path: string): void {
  if (files.has(path)) fail('file-taken', `There is a file ${path} already.`, 'Choose another name.');
}
