import { fail } from '../../core/errors/index.ts';
import { openFile, type OpenFile } from './document/files.ts';
import type { EditEvent, WorkspaceEvent, WorkspaceSnapshot } from './events.ts';
import { listOf, stepsOf, withStep, type History } from './history.ts';
import { checkResult } from './operations/checks.ts';
import { perform } from './operations/perform.ts';
import { Before, Transaction } from './operations/transaction.ts';
import type { Schemas } from './operations/value-checker.ts';

/** How far a new batch is checked: against these schemas, or for structure alone, or not at all. */
export type Checking = Schemas | 'structure' | 'none';

/** The documents and their history, and what each event does to them. */
export class WorkspaceState {
  /** Those in the trash too. */
  readonly files = new Map<string, OpenFile>();
  history: History = { done: undefined, undone: undefined };
  /** The count of the latest edit from each client. */
  taken: ReadonlyMap<string, number> = new Map();

  /** Does all of an event or throws. Rolling back what it returns takes back an edit. */
  run(event: WorkspaceEvent, before: Before, checking: Checking = 'none'): Transaction {
    const change = new Transaction(this.files, before);
    try {
      if ('client' in event) this.#edit(change, event, checking);
      else this.#follow(change, event);
      return change;
    } catch (thrown) {
      change.rollBack();
      throw thrown;
    }
  }

  /** Whether any step, done or undone, needs this file to be as the history left it. */
  isInHistory(path: string): boolean {
    return [...listOf(this.history.done), ...listOf(this.history.undone)].some(({ operations }) =>
      operations.some((one) => one.file === path || (one.op === 'renameFile' && one.to === path)),
    );
  }

  snapshot(): WorkspaceSnapshot {
    return {
      files: Array.from(this.files.values(), ({ path, contents, saved, dirty, conflict }) => ({
        path,
        contents,
        ...(dirty && { saved }),
        ...(conflict && { conflict }),
      })),
      done: listOf(this.history.done),
      undone: listOf(this.history.undone),
      taken: Array.from(this.taken, ([client, count]) => ({ client, count })),
    };
  }

  restore({ files, done, undone, taken }: WorkspaceSnapshot, before: Before = new Before()): void {
    const change = new Transaction(this.files, before);
    for (const path of this.files.keys()) change.put(path, undefined);
    for (const { path, contents, saved, conflict } of files) {
      const file = openFile(path, contents);
      if (saved) file.markSaved(saved);
      file.conflict = conflict;
      change.put(path, file);
    }
    this.history = { done: stepsOf(done), undone: stepsOf(undone) };
    this.taken = new Map(taken.map(({ client, count }) => [client, count]));
  }

  #edit(change: Transaction, event: EditEvent, checking: Checking): void {
    const id = `${event.client}.${event.count}`;
    change.swap(
      this.taken,
      new Map(this.taken).set(event.client, event.count),
      (taken) => (this.taken = taken),
    );
    if (event.type === 'apply') {
      const { name, merge, operations: given } = event.batch;
      const operations = perform(change, given, id);
      if (checking !== 'none') checkResult(change, checking === 'structure' ? undefined : checking);
      change.saves = event.batch.save === true || given.some(({ op }) => op === 'renameFile');
      const step = {
        id,
        name,
        operations,
        save: change.saves,
        ...(merge !== undefined && { merge: `${event.client} ${merge}` }),
      };
      const joins = step.merge !== undefined && step.merge === this.history.done?.step.merge;
      // A gesture's last batch may only ask for the save.
      if (joins && step.save)
        for (const { file } of this.history.done!.step.operations)
          if (this.files.has(file)) change.edited.add(this.files.get(file)!);
      if (joins || operations.length > 0) this.#setHistory(change, withStep(this.history, step));
      return;
    }
    const { done, undone } = this.history;
    const from = event.type === 'redo' ? undone : done;
    if (from?.step.id !== event.step)
      fail(
        'history-moved',
        `Another edit came before this ${event.type}.`,
        'Look at the history, and try again.',
      );
    const { merge: _merge, ...kept } = from.step;
    const step = { ...kept, operations: perform(change, kept.operations, id) };
    change.saves = step.save;
    if (event.type === 'redo') this.#setHistory(change, { done: { step, rest: done }, undone: from.rest });
    else
      this.#setHistory(change, {
        done: from.rest,
        undone: event.type === 'undo' ? { step, rest: undone } : undefined,
      });
  }

  #follow(change: Transaction, event: Exclude<WorkspaceEvent, EditEvent>): void {
    if (event.type === 'saved') {
      for (const file of event.files.map((path) => change.file(path))) {
        file.markSaved();
        file.conflict = undefined;
      }
    } else if (event.type === 'close') {
      change.put(event.file, undefined);
    } else if (event.type === 'conflict') {
      change.file(event.file).conflict = event.conflict;
    } else {
      if (event.type === 'reload' && event.step) {
        const operations = [
          { op: 'setText', file: event.file, ...change.file(event.file).contents } as const,
        ];
        this.#setHistory(change, withStep(this.history, { ...event.step, operations, save: false }));
      }
      change.put(event.file, openFile(event.file, { text: event.text }));
    }
  }

  #setHistory(change: Transaction, next: History): void {
    change.swap(this.history, next, (history) => (this.history = history));
  }
}
