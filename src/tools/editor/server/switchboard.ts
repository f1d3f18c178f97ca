import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { Line, LINE_PATH, LINE_PROTOCOL } from '../../authoring/index.ts';
import { refuseUpgrade, type Gate } from '../../dev/index.ts';
import type { ArgumentOf, Calls, Notices, ResultOf } from '../line/calls.ts';

/** Above the largest file that the cooker takes. */
const MOST_BYTES = 160 * 2 ** 20;

/** A page, or an MCP server, at the other end of a line. */
export interface Caller {
  tell<Name extends keyof Notices>(name: Name, data: Notices[Name]): void;
  readonly closed: AbortSignal;
}

export type Answer<Name extends keyof Calls> = (
  args: ArgumentOf<Name>,
  caller: Caller,
) => ResultOf<Name> | Promise<ResultOf<Name>>;

/** The server's end of every line. */
export class Switchboard {
  readonly #gate: Gate;
  readonly #answers = new Map<string, (args: never, caller: Caller) => unknown>();
  readonly #callers = new Set<Caller>();
  readonly #sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MOST_BYTES,
    handleProtocols: () => LINE_PROTOCOL,
  });

  constructor(gate: Gate) {
    this.#gate = gate;
  }

  answer<Name extends keyof Calls>(name: Name, answer: Answer<Name>): void {
    this.#answers.set(name, answer);
  }

  tell<Name extends keyof Notices>(name: Name, data: Notices[Name]): void {
    for (const caller of this.#callers) caller.tell(name, data);
  }

  /** Leaves alone an upgrade that is not for a line. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (request.url !== LINE_PATH) return;
    if (!this.#gate.hasTokenAmongProtocols(request)) return refuseUpgrade(socket, 401);
    this.#sockets.handleUpgrade(request, socket, head, (opened) => this.#serve(opened));
  }

  close(): void {
    for (const socket of this.#sockets.clients) socket.terminate();
    this.#sockets.close();
  }

  #serve(socket: WebSocket): void {
    const ending = new AbortController();
    const caller: Caller = { tell: (name, data) => line.tell(name, data), closed: ending.signal };
    const line = new Line({
      send: (frame) => socket.send(frame),
      answers: new Map(Array.from(this.#answers, ([name, answer]) => [name, (args) => answer(args, caller)])),
    });
    this.#callers.add(caller);
    socket.on('message', (frame: Buffer, isBinary) => {
      try {
        line.receive(isBinary ? frame : frame.toString());
      } catch {
        socket.close(1007, 'That is no message.');
      }
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      this.#callers.delete(caller);
      line.close();
      ending.abort();
    });
  }
}
