import { TickwrightError } from '../../../core/errors/index.ts';
import type { Complaint } from '../../../core/formats/index.ts';
import type { OpenDocument } from '../document/documents.ts';
import type { EditEvent, WorkspaceEvent, WorkspaceSnapshot } from '../events.ts';
import { Before, type Transaction } from '../operations/transaction.ts';
import type { Checking } from '../workspace-state.ts';
import { Workspace, type Choice } from '../workspace.ts';
import type { MasterMessage, ReplicaMessage, Request } from './messages.ts';

/** An edit that the master hasn't taken yet. */
interface Guess {
  readonly event: EditEvent;
  /** Undefined while it doesn't fit on what has come since. The master has the last word. */
  change: Transaction | undefined;
}

interface Asked {
  readonly message: ReplicaMessage;
  readonly settle: (error: TickwrightError | undefined) => void;
}

/**
 * A copy of a master workspace. Its own edits show at once. If another's turns out to have come first, they are
 * taken back, and made again on top of it.
 */
export class Replica extends Workspace {
  /** Hears of an edit that was made here and has been taken back, since the master refused it. */
  onRefused: ((error: TickwrightError) => void) | undefined;
  readonly #send: (message: ReplicaMessage) => void;
  readonly #asked = new Map<number, Asked>();
  readonly #editing = new Set<Promise<void>>();
  #guesses: Guess[] = [];
  #requests = 0;

  constructor(send: (message: ReplicaMessage) => void) {
    super();
    this.#send = send;
  }

  /** How many of its edits are still on their way. */
  get pending(): number {
    return this.#guesses.length;
  }

  /** Catches up with the master, and asks again for all that had no answer. Call it each time that the line opens. */
  connect(): Promise<void> {
    const unanswered = [...this.#asked.values()];
    const joined = this.#ask({ type: 'join' });
    for (const { message } of unanswered) this.#send(message);
    return joined;
  }

  /** Waits for the edits that are on their way, and rejects if one is refused. */
  async settled(): Promise<void> {
    await Promise.all(this.#editing);
  }

  receive(message: MasterMessage): void {
    if (message.type === 'snapshot') this.#restore(message.snapshot);
    else if (message.type === 'event') this.#follow(message.event);
    else this.#answer(message.request, message.refusal);
  }

  override async open(path: string): Promise<OpenDocument> {
    if (!this.get(path)) await this.#ask({ type: 'open', file: path });
    return this.opened(path);
  }

  override save(paths?: readonly string[]): Promise<void> {
    return this.#ask({ type: 'save', ...(paths && { files: paths }) });
  }

  override revert(path: string): Promise<void> {
    return this.#ask({ type: 'revert', file: path });
  }

  override resolve(path: string, choice: Choice): Promise<void> {
    return this.#ask({ type: 'resolve', file: path, choice });
  }

  protected override submit(event: EditEvent, checking: Checking): void {
    const before = new Before();
    this.#guesses.push({ event, change: this.state.run(event, before, checking) });
    this.announce(event.type, before);
    const answered = this.#ask({ type: 'edit', event });
    this.#editing.add(answered);
    void answered.catch(() => {}).then(() => this.#editing.delete(answered));
  }

  #ask(request: Request): Promise<void> {
    const message = { ...request, request: ++this.#requests };
    return new Promise((resolve, reject) => {
      this.#asked.set(message.request, { message, settle: (error) => (error ? reject(error) : resolve()) });
      this.#send(message);
    });
  }

  #answer(request: number, refusal: Complaint | undefined): void {
    const asked = this.#asked.get(request);
    if (!asked) return;
    this.#asked.delete(request);
    const { message, settle } = asked;
    const error = refusal && new TickwrightError(refusal.code, refusal.problem, refusal.remedy);
    if (error && message.type === 'edit') {
      this.#beneathGuesses('sync', () => this.#dropGuessesUpTo(message.event.count));
      this.onRefused?.(error);
    }
    settle(error);
  }

  #follow(event: WorkspaceEvent): void {
    const own = 'client' in event && event.client === this.client ? event.count : 0;
    const first = this.#guesses[0];
    if (first?.change && first.event.count === own) return void this.#guesses.shift();
    this.#beneathGuesses(event.type, (before) => {
      this.#dropGuessesUpTo(own);
      this.state.run(event, before);
    });
  }

  #restore(snapshot: WorkspaceSnapshot): void {
    this.#beneathGuesses('sync', (before) => {
      this.state.restore(snapshot, before);
      this.#dropGuessesUpTo(this.state.taken.get(this.client) ?? 0);
    });
  }

  #dropGuessesUpTo(count: number): void {
    this.#guesses = this.#guesses.filter(({ event }) => event.count > count);
  }

  /** Does `work` on the workspace as the master last had it. Listeners hear once, of what differs in the end. */
  #beneathGuesses(type: WorkspaceEvent['type'] | 'sync', work: (before: Before) => void): void {
    const before = new Before();
    for (const { change } of this.#guesses.toReversed()) {
      if (!change) continue;
      change.before = before;
      change.rollBack();
    }
    work(before);
    for (const guess of this.#guesses) guess.change = this.#retry(guess.event, before);
    this.announce(type, before);
  }

  #retry(event: EditEvent, before: Before): Transaction | undefined {
    try {
      // Checks go by what one batch has changed, so it is tried alone first.
      this.state.run(event, new Before(), 'structure').rollBack();
      return this.state.run(event, before);
    } catch (thrown) {
      if (thrown instanceof TickwrightError) return undefined;
      throw thrown;
    }
  }
}
