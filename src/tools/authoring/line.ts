import { fail, messageOf, suggest, TickwrightError } from '../../core/errors/index.ts';

/** Where an editor's server takes lines, and the WebSocket protocol that they ask for. */
export const LINE_PATH = '/@tickwright/line';
export const LINE_PROTOCOL = 'tickwright-line';

type Fault = Pick<TickwrightError, 'code' | 'problem' | 'remedy'>;

interface Message {
  /** A call and its answer have the same. A notice has none. */
  readonly id?: number;
  /** Of a call or a notice. */
  readonly name?: string;
  readonly data?: unknown;
  readonly fault?: Fault;
}

export interface LineEnd {
  /** Sends a frame to the other end, in order. */
  send(frame: string | Uint8Array<ArrayBuffer>): void;
  /** What the other end may call. */
  readonly answers?: ReadonlyMap<string, (args: never) => unknown>;
  onNotice?(name: string, data: unknown): void;
}

/** Calls with answers, and notices without, over a socket. Data is JSON, but for a top-level `bytes`. */
export class Line {
  readonly #end: LineEnd;
  readonly #waiting = new Map<number, { resolve(data: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #isClosed = false;

  constructor(end: LineEnd) {
    this.#end = end;
  }

  call(name: string, data?: unknown): Promise<unknown> {
    if (this.#isClosed) return Promise.reject(lineClosed());
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#send({ id, name, data });
      this.#waiting.set(id, { resolve, reject });
    });
  }

  tell(name: string, data?: unknown): void {
    this.#send({ name, data });
  }

  /** Throws if the frame is no message. */
  receive(frame: string | Uint8Array): void {
    const { id, name, data, fault } = decode(frame);
    if (id === undefined) return this.#end.onNotice?.(String(name), data);
    if (name !== undefined) return void this.#answer(id, String(name), data);
    const caller = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (fault) caller?.reject(new TickwrightError(fault.code, fault.problem, fault.remedy));
    else caller?.resolve(data);
  }

  /** Fails the calls that are still waiting. */
  close(): void {
    this.#isClosed = true;
    for (const { reject } of this.#waiting.values()) reject(lineClosed());
    this.#waiting.clear();
  }

  async #answer(id: number, name: string, args: unknown): Promise<void> {
    const { answers } = this.#end;
    try {
      const answer =
        answers?.get(name) ??
        fail('call-unknown', `Nothing answers "${name}".`, suggest(name, [...(answers?.keys() ?? [])]));
      this.#send({ id, data: await answer(args as never) });
    } catch (thrown) {
      const { code, problem, remedy } =
        thrown instanceof TickwrightError
          ? thrown
          : { code: 'call-failed', problem: `"${name}" failed: ${messageOf(thrown)}.`, remedy: 'Try again.' };
      this.#send({ id, fault: { code, problem, remedy } });
    }
  }

  #send(message: Message): void {
    if (!this.#isClosed) this.#end.send(encode(message));
  }
}

export function lineClosed(): TickwrightError {
  const remedy = 'Start "tickwright edit" again, and open the address that it prints.';
  return new TickwrightError('line-closed', "The editor's server can't be reached.", remedy);
}

/** A binary frame is the JSON, a zero, which JSON never holds, and the bytes. */
function encode(message: Message): string | Uint8Array<ArrayBuffer> {
  const { bytes } = (message.data ?? {}) as { bytes?: unknown };
  if (!(bytes instanceof Uint8Array)) return JSON.stringify(message);
  const data = { ...(message.data as object), bytes: undefined };
  const head = new TextEncoder().encode(JSON.stringify({ ...message, data }));
  const frame = new Uint8Array(head.length + 1 + bytes.length);
  frame.set(head);
  frame.set(bytes, head.length + 1);
  return frame;
}

function decode(frame: string | Uint8Array): Message {
  if (typeof frame === 'string') return JSON.parse(frame);
  const end = frame.indexOf(0);
  const message: Message = JSON.parse(new TextDecoder().decode(frame.subarray(0, end)));
  return { ...message, data: { ...(message.data as object), bytes: frame.subarray(end + 1) } };
}
