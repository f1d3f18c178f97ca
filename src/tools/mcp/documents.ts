import { once } from 'node:events';
import { WebSocket } from 'ws';
import { openProject } from '../authoring/disk/index.ts';
import {
  Line,
  LINE_PATH,
  LINE_PROTOCOL,
  lineClosed,
  Replica,
  type MasterMessage,
  type Workspace,
} from '../authoring/index.ts';
import { custodianOf, Custody, refuseLeavingLinks, type Custodian } from '../dev/index.ts';

const PATIENCE_MS = 30_000;
const LOOK_MS = 500;

interface Holding {
  readonly workspace: Workspace;
  readonly isAttached: boolean;
  isCurrent(): boolean;
  /** Takes in what has changed elsewhere up to now. */
  catchUp(): Promise<unknown> | void;
  /** Rejects if `work` does, or the editor goes first. */
  during<Result>(work: Promise<Result>): Promise<Result>;
  close(): void;
}

/** A project's documents: an open editor's, or else this process's own. Unsaved work passes between them by the journal. */
export class Documents {
  readonly #root: string;
  readonly #custody: Custody;
  /** A master that has lost its custody must not go on writing the journal until the next call. */
  readonly #timer = setInterval(() => this.#dropIfStale(), LOOK_MS).unref();
  #held: Holding | undefined;

  constructor(root: string) {
    this.#root = root;
    this.#custody = new Custody(root);
  }

  get isAttached(): boolean {
    return this.#held?.isAttached === true;
  }

  /** Gives `use` the workspace as it now stands, and ends when the master has taken all that it did. */
  async use<Result>(use: (workspace: Workspace) => Promise<Result> | Result): Promise<Result> {
    this.#dropIfStale();
    const held = (this.#held ??= (await this.#attach()) ?? this.#open());
    const { workspace } = held;
    const work = async (): Promise<Result> => {
      await held.catchUp();
      const result = await use(workspace);
      if (workspace instanceof Replica) await workspace.settled();
      return result;
    };
    return held.during(work());
  }

  close(): void {
    clearInterval(this.#timer);
    this.#held?.close();
    this.#custody.release();
  }

  #dropIfStale(): void {
    if (!this.#held || this.#held.isCurrent()) return;
    this.#held.close();
    this.#held = undefined;
  }

  #open(): Holding {
    refuseLeavingLinks(this.#root);
    this.#custody.claim();
    const master = openProject(this.#root);
    return {
      workspace: master,
      isAttached: false,
      isCurrent: () => this.#custody.isHeld,
      catchUp: () => master.poll(),
      during: (work) => work,
      close: () => master.close(),
    };
  }

  async #attach(): Promise<Holding | undefined> {
    const { editor } = custodianOf(this.#root) ?? {};
    const socket = editor && (await socketTo(editor));
    if (!socket) return undefined;
    const replica = new Replica(
      (message) => void line.call('workspace.send', message).catch(() => undefined),
    );
    const line = new Line({
      send: (frame) => socket.send(frame),
      onNotice: (name, data) => name === 'workspace.receive' && replica.receive(data as MasterMessage),
    });
    const waiting = new Set<(error: Error) => void>();
    socket.on('message', (frame: Buffer, isBinary) => line.receive(isBinary ? frame : frame.toString()));
    socket.on('close', () => {
      line.close();
      for (const reject of waiting) reject(lineClosed());
    });
    const held: Holding = {
      workspace: replica,
      isAttached: true,
      isCurrent: () => socket.readyState === WebSocket.OPEN,
      catchUp: () => line.call('workspace.poll'),
      during: (work) =>
        new Promise((resolve, reject) => {
          waiting.add(reject);
          void work.then(resolve, reject).finally(() => waiting.delete(reject));
        }),
      close: () => socket.terminate(),
    };
    await held.during(replica.connect());
    return held;
  }
}

/** Undefined if that editor has gone. One that is there but doesn't answer still has the journal, so that is an error. */
async function socketTo({ origin, token }: NonNullable<Custodian['editor']>): Promise<WebSocket | undefined> {
  const address = origin.replace(/^http/, 'ws') + LINE_PATH;
  const socket = new WebSocket(address, [LINE_PROTOCOL, token], { maxPayload: 0 });
  socket.on('error', () => undefined);
  try {
    await once(socket, 'open', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return socket;
  } catch (thrown) {
    socket.terminate();
    if ((thrown as Error).name === 'AbortError') throw lineClosed();
    return undefined;
  }
}
