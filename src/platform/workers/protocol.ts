/** A result, with buffers that move to the caller instead of being copied. */
export class Transferring<Value> {
  readonly value: Value;
  readonly buffers: readonly ArrayBuffer[];

  constructor(value: Value, buffers: readonly ArrayBuffer[]) {
    this.value = value;
    this.buffers = buffers;
  }
}

/** What a worker can do, by name. Inputs and results must survive `structuredClone`. */
export type Tasks = { readonly [name: string]: (input: never) => unknown };

export type ResultOf<Task extends Tasks[string]> =
  Awaited<ReturnType<Task>> extends Transferring<infer Value> ? Value : Awaited<ReturnType<Task>>;

export interface Request {
  readonly task: string;
  readonly input: unknown;
}

/** Cloning would strip a `TickwrightError` of its class and fields, so it travels in parts. */
export type Reply =
  | { readonly result: unknown }
  | { readonly mistake: readonly [code: string, problem: string, remedy: string] }
  | { readonly fault: Error };

/** A worker's line to its pool. */
export interface WorkerPort {
  listen(onRequest: (request: Request) => void): void;
  post(reply: Reply, transfer: readonly ArrayBuffer[]): void;
}

/** A pool's line to one worker. */
export interface WorkerLink {
  post(request: Request, transfer: readonly ArrayBuffer[]): void;
  /** Ends the worker, whatever it is doing. */
  stop(): void | Promise<unknown>;
}

/** Starts a worker. Neither callback is called before this has returned. */
export type WorkerBackEnd = (
  onReply: (reply: Reply) => void,
  onDeath: (reason: string) => void,
) => WorkerLink;
