import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { fail } from '../../../core/errors/index.ts';
import { pathInProject, writeAtomically } from '../../cook/index.ts';
import type { WorkspaceEvent, WorkspaceSnapshot } from '../events.ts';
import { Before } from '../operations/transaction.ts';
import { WorkspaceState } from '../workspace-state.ts';
import { JOURNAL_FOLDER } from './commit.ts';

export const JOURNAL_EXTENSION = '.jsonl';
/** Raise it when a snapshot or an event changes its meaning, and keep reading the earlier ones. */
const JOURNAL_VERSION = 1;
/** A journal is begun anew once its events take this many characters more than twice its snapshot. */
const SLACK = 2 ** 23;

/** One master's record: a line with a snapshot, and then a line for each event, written before anyone hears of it. */
export class Journal {
  readonly #root: string;
  readonly #path = `${JOURNAL_FOLDER}/${process.pid}-${randomUUID()}${JOURNAL_EXTENSION}`;
  readonly #state: WorkspaceState;
  #room = 0;

  constructor(root: string, state: WorkspaceState) {
    this.#root = root;
    this.#state = state;
  }

  /** The state must include the event already. */
  append(event: WorkspaceEvent): void {
    const line = `${JSON.stringify(event)}\n`;
    const file = pathInProject(this.#root, this.#path);
    const room = this.#room - line.length;
    // If this write fails, a line is missing, and only a new snapshot mends that.
    this.#room = 0;
    // Another master may have taken the file over, or someone may have deleted the folder.
    if (room < 0 || !existsSync(file)) return this.restart();
    appendFileSync(file, line);
    this.#room = room;
  }

  restart(): void {
    const text = `${JSON.stringify({ version: JOURNAL_VERSION, snapshot: this.#state.snapshot() })}\n`;
    writeAtomically(pathInProject(this.#root, this.#path), text);
    this.#room = 2 * text.length + SLACK;
  }

  remove(): void {
    rmSync(pathInProject(this.#root, this.#path), { force: true });
  }
}

/** The workspace that a journal ends with. `damage` is what stopped it short of the end. */
export function readJournal(file: string): { state: WorkspaceState; damage?: unknown } {
  // What follows the last line end is a write that the crash cut short.
  const [head = '', ...events] = readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const { version, snapshot } = JSON.parse(head) as { version: number; snapshot: WorkspaceSnapshot };
  if (version !== JOURNAL_VERSION) {
    const problem = `it is in format ${version}, and this release reads up to ${JOURNAL_VERSION}.`;
    fail('format-too-new', problem, 'Update Tickwright.');
  }
  const state = new WorkspaceState();
  state.restore(snapshot);
  try {
    for (const line of events) state.run(JSON.parse(line) as WorkspaceEvent, new Before());
    return { state };
  } catch (damage) {
    return { state, damage };
  }
}
