import { fail, messageOf, TickwrightError } from '../../../core/errors/index.ts';
import type { Conflict, OpenDocument } from '../document/documents.ts';
import { openFile, type OpenFile } from '../document/files.ts';
import { checkPath, isInTrash } from '../document/paths.ts';
import { complaintsOf } from '../document/reading.ts';
import type { EditEvent, WorkspaceEvent } from '../events.ts';
import type { Operation } from '../operations/operations.ts';
import { acceptBatch } from '../operations/shape.ts';
import { Before, type DiskAction } from '../operations/transaction.ts';
import type { Checking } from '../workspace-state.ts';
import { Workspace, type Choice } from '../workspace.ts';
import type { MasterMessage, ReplicaMessage } from './messages.ts';

/** A project's files, by their paths in it. */
export interface Disk {
  /** Undefined if there is no such file. */
  read(path: string): string | undefined;
  /** Does all of them or none. */
  commit(actions: readonly DiskAction[]): void;
  /** Keeps a text that is about to be given up. */
  backUp(path: string, text: string): void;
}

/** The master's end of the line to one replica. */
export interface Link {
  receive(message: ReplicaMessage): void;
  close(): void;
}

/** The workspace that has the last word: it orders everyone's edits, and it alone touches the disk. */
export class Master extends Workspace {
  readonly #disk: Disk;
  readonly #replicas = new Set<(message: MasterMessage) => void>();
  /** What each document's file held when it was last read or written, where that is known. */
  readonly #known = new WeakMap<object, string>();

  constructor(disk: Disk) {
    super();
    this.#disk = disk;
  }

  connect(send: (message: MasterMessage) => void): Link {
    return {
      receive: (message) => {
        const { request } = message;
        try {
          this.#serve(message, send);
        } catch (thrown) {
          const refusal =
            thrown instanceof TickwrightError
              ? complaintsOf(thrown)[0]!
              : { code: 'request-failed', problem: messageOf(thrown), remedy: 'Try again.' };
          return send({ type: 'answer', request, refusal });
        }
        send({ type: 'answer', request });
      },
      close: () => void this.#replicas.delete(send),
    };
  }

  override async open(path: string): Promise<OpenDocument> {
    return this.#open(path);
  }

  override async save(paths?: readonly string[]): Promise<void> {
    this.#save(paths);
  }

  override async revert(path: string): Promise<void> {
    this.#takeTheirs(path, 'Revert');
  }

  override async resolve(path: string, choice: Choice): Promise<void> {
    this.#resolve(path, choice);
  }

  /** Looks at an open document's file. It reloads it, or notes a conflict if that would lose work. */
  refresh(path: string): void {
    const file = this.state.files.get(path);
    if (!file || isInTrash(path)) return;
    const found = this.#look(file);
    if (found === undefined) return this.#setConflict(file, undefined);
    if ('disk' in found) {
      const isNeeded = file.dirty || found.disk !== 'deleted' || this.state.isInHistory(path);
      return isNeeded ? this.#setConflict(file, found) : this.happen({ type: 'close', file: path });
    }
    if (found.text === file.text) return this.#markSaved([file]);
    if (file.dirty) return this.#setConflict(file, conflictOf(path, 'changed'));
    const isStep = file.kind !== 'broken' && this.state.isInHistory(path);
    this.reload(path, found.text, isStep ? `Reload ${path}` : undefined);
  }

  protected override submit(event: EditEvent, checking: Checking): void {
    if (event.type === 'apply') this.#openAll(event.batch.operations);
    const before = new Before();
    const change = this.state.run(event, before, checking);
    const created = change.disk.flatMap(
      (action) => ('write' in action && this.state.files.get(action.write)) || [],
    );
    const saved = [...new Set([...(change.saves ? change.edited : []), ...created])].filter(
      (file) => file.dirty && this.get(file.path) === file,
    );
    try {
      // A file that the batch moves takes whatever is on disk with it, so it is checked where it lay.
      for (const file of saved)
        if (!created.includes(file)) this.#refuseOverwrite(file, sourceOf(file.path, change.disk));
      this.#commit(change.disk, saved);
    } catch (thrown) {
      change.rollBack();
      throw thrown;
    }
    this.publish(event);
    this.announce(event.type, before);
    if (saved.length > 0) this.#markSaved(saved);
  }

  protected override happen(event: WorkspaceEvent): void {
    const before = new Before();
    this.state.run(event, before);
    this.publish(event);
    this.announce(event.type, before);
  }

  /** Passes on an event that has just happened. */
  protected publish(event: WorkspaceEvent): void {
    for (const send of this.#replicas) send({ type: 'event', event });
  }

  #serve(message: ReplicaMessage, send: (message: MasterMessage) => void): void {
    switch (message.type) {
      case 'join':
        this.#replicas.add(send);
        return send({ type: 'snapshot', snapshot: this.state.snapshot() });
      case 'edit':
        return this.#take(message.event);
      case 'open':
        return void this.#open(message.file);
      case 'save':
        return this.#save(message.files);
      case 'revert':
        return this.#takeTheirs(message.file, 'Revert');
      case 'resolve':
        return this.#resolve(message.file, message.choice);
      default:
        return refuseMessage();
    }
  }

  #take(event: EditEvent): void {
    const { type, client, count } = event;
    const isSound =
      ['apply', 'undo', 'redo', 'cancel'].includes(type) &&
      /^\w{1,32}$/.test(client) &&
      Number.isSafeInteger(count);
    if (!isSound) refuseMessage();
    // It was sent again because the answer was lost.
    if (count <= (this.state.taken.get(client) ?? 0)) return;
    // Its sender has checked the values, against code that may be newer than any known here.
    this.submit(type === 'apply' ? { ...event, batch: acceptBatch(event.batch) } : event, 'structure');
  }

  #open(path: string): OpenDocument {
    checkPath(path);
    if (!this.get(path)) {
      const text =
        this.#disk.read(path) ?? fail('file-missing', `There is no file ${path}.`, 'Check the path.');
      this.happen({ type: 'open', file: path, text });
    }
    return this.opened(path);
  }

  #openAll(operations: readonly Operation[]): void {
    /** Where each file lay before the batch, or null for one that it makes. */
    const origins = new Map<string, string | null>();
    for (const operation of operations) {
      const { op, file } = operation;
      const origin = origins.has(file) ? (origins.get(file) ?? null) : file;
      if (op === 'createFile' || op === 'addFile') origins.set(file, null);
      else if (op === 'renameFile') origins.set(operation.to, origin);
      else if (op !== 'deleteFile' && origin !== null) this.#open(origin);
    }
  }

  #save(paths: readonly string[] = this.unsaved): void {
    // A file that has changed since it was last looked at must show as a conflict.
    for (const path of paths) this.refresh(this.opened(path).path);
    const files = paths.flatMap((path) => this.state.files.get(path) ?? []).filter(({ dirty }) => dirty);
    for (const { conflict } of files) if (conflict) fail(conflict.code, conflict.problem, conflict.remedy);
    this.#commit([], files);
    if (files.length > 0) this.#markSaved(files);
  }

  #resolve(path: string, choice: Choice): void {
    this.refresh(this.opened(path).path);
    const file = this.state.files.get(path);
    if (!file?.conflict) return;
    const { disk, code, problem, remedy } = file.conflict;
    if (disk === 'broken') fail(code, problem, remedy);
    if (choice === 'theirs') return this.#takeTheirs(path, 'Reload');
    if (choice !== 'mine') refuseMessage();
    if (disk === 'changed') this.#disk.backUp(path, this.#disk.read(path) ?? '');
    this.#commit([], [file]);
    this.#markSaved([file]);
  }

  #takeTheirs(path: string, verb: string): void {
    this.opened(path);
    const file = this.state.files.get(path)!;
    const found = this.#look(file);
    if (found && 'disk' in found) {
      if (found.disk === 'broken') fail(found.code, found.problem, found.remedy);
      this.apply({ name: `Delete ${path}`, operations: [{ op: 'deleteFile', file: path }] });
      return this.#markSaved([file]);
    }
    if (!found && !file.dirty) return;
    if (file.dirty) this.#disk.backUp(path, file.text);
    this.reload(
      path,
      found?.text ?? this.#savedText(file),
      file.kind === 'broken' ? undefined : `${verb} ${path}`,
    );
  }

  /** How the disk differs from what the document was read from or saved as, if it does. */
  #look(file: OpenFile, path: string = file.path): Conflict | { readonly text: string } | undefined {
    let text;
    try {
      text = this.#disk.read(path);
    } catch (thrown) {
      return { ...complaintsOf(thrown)[0]!, disk: 'broken' };
    }
    if (text === undefined) return conflictOf(path, 'deleted');
    if (text === this.#savedText(file)) return undefined;
    const found = openFile(path, { text });
    return found.kind === 'broken' && file.kind !== 'broken'
      ? { ...found.problems[0]!, disk: 'broken' }
      : { text };
  }

  #refuseOverwrite(file: OpenFile, path: string): void {
    const found = this.#look(file, path);
    if (!found) return;
    const { code, problem, remedy } = 'disk' in found ? found : conflictOf(path, 'changed');
    fail(code, problem, remedy);
  }

  #savedText({ path, saved }: OpenFile): string {
    if (saved.value === undefined) return saved.text;
    if (!this.#known.has(saved)) this.#known.set(saved, openFile(path, saved).text);
    return this.#known.get(saved)!;
  }

  #commit(actions: readonly DiskAction[], files: readonly OpenFile[]): void {
    const writes = files.map(({ path, text }) => ({ write: path, text, isNew: false }));
    if (actions.length + writes.length > 0) this.#disk.commit([...actions, ...writes]);
  }

  #markSaved(files: readonly OpenFile[]): void {
    this.happen({ type: 'saved', files: files.map(({ path }) => path) });
    for (const file of files) this.#known.set(file.saved, file.text);
  }

  #setConflict(file: OpenFile, conflict: Conflict | undefined): void {
    if (file.conflict?.problem !== conflict?.problem)
      this.happen({ type: 'conflict', file: file.path, ...(conflict && { conflict }) });
  }
}

function conflictOf(path: string, disk: 'changed' | 'deleted'): Conflict {
  const problem = `${path} was ${disk} on disk while it was being edited here.`;
  return { disk, code: 'file-conflict', problem, remedy: 'Choose which to keep: "mine" or "theirs".' };
}

/** Where the file that ends up at `path` lies before these actions. */
function sourceOf(path: string, actions: readonly DiskAction[]): string {
  return actions.reduceRight((at, action) => ('move' in action && action.to === at ? action.move : at), path);
}

function refuseMessage(): never {
  return fail('message-invalid', 'The workspace got a message that it does not know.', 'Reload the editor.');
}
