import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { fail, messageOf } from '../../../core/errors/index.ts';
import { systemClock } from '../../../platform/clock/index.ts';
import { ENDED, type Link } from '../link.ts';
import { MAX_BUFFERED_BYTES } from '../peer.ts';
import { ServerLink } from '../server-link.ts';
import { isPort } from '../signals.ts';
import { openDatagramPort, type DatagramPort, type DatagramPortOptions } from './datagram-port.ts';
import { SOCKET_OPTIONS } from './socket-options.ts';

export interface LinkServerOptions extends DatagramPortOptions {
  /** False keeps every client to the WebSocket, and opens no UDP port. */
  datagrams?: boolean;
}

/** Makes links of WebSocket upgrades that the host has admitted. It listens for nothing but their datagrams. */
export class LinkServer {
  /** Why there are no datagrams, although they were wanted. Sockets work all the same. */
  readonly problem: string | undefined;
  readonly #datagrams: DatagramPort | undefined;
  readonly #sockets = new WebSocketServer({ ...SOCKET_OPTIONS, noServer: true, autoPong: false });
  readonly #links = new Set<ServerLink>();
  #closing: Promise<void> | undefined;

  private constructor(datagrams?: DatagramPort, problem?: string) {
    this.#datagrams = datagrams;
    this.problem = problem;
  }

  static async open(options: LinkServerOptions = {}): Promise<LinkServer> {
    for (const port of [options.port === 0 ? undefined : options.port, options.publicPort]) {
      if (port !== undefined && !isPort(port))
        fail('link-port-invalid', `${port} isn't a UDP port.`, 'Give a whole number from 1 to 65535.');
    }
    if (options.datagrams === false) return new LinkServer();
    try {
      return new LinkServer(await openDatagramPort(options));
    } catch (error) {
      return new LinkServer(undefined, messageOf(error));
    }
  }

  /** The UDP port, if there is one. */
  get port(): number | undefined {
    return this.#datagrams?.port;
  }

  /** How many open links send by each means. */
  get stats(): { sockets: number; datagrams: number } {
    const open = [...this.#links].filter(({ closed }) => closed === undefined);
    const datagrams = open.filter(({ kind }) => kind === 'datagram').length;
    return { sockets: open.length - datagrams, datagrams };
  }

  /** Takes the arguments of an HTTP server's `upgrade` event. Undefined if the request was no WebSocket, or has gone. */
  accept(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<Link | undefined> {
    return new Promise((resolve) => {
      if (socket.destroyed) return resolve(undefined);
      socket.once('close', () => resolve(undefined));
      this.#sockets.handleUpgrade(request, socket, head, (opened) =>
        resolve(this.#link(opened, request.socket.localAddress)),
      );
    });
  }

  /** Ends the links that are left, and frees the port. Nothing then keeps the process alive. */
  close(): Promise<void> {
    return (this.#closing ??= new Promise<void>((resolve) => {
      for (const link of this.#links) link.end(ENDED.serverClosed);
      this.#datagrams?.close();
      this.#sockets.close(() => resolve());
    }));
  }

  #link(socket: WebSocket, reached: string | undefined): Link {
    const link = new ServerLink(socket, systemClock, this.#datagrams?.serviceFor(reached));
    this.#links.add(link);
    socket.on('close', () => this.#links.delete(link));
    // Left to `ws`, the answers to a client that pings and never reads would pile up.
    socket.on('ping', (data) => {
      if (link.admit() && socket.bufferedAmount < MAX_BUFFERED_BYTES) socket.pong(data);
    });
    socket.on('pong', () => link.admit());
    return link;
  }
}
