import type { IncomingHttpHeaders } from 'node:http';
import type { Log } from '../../core/log/index.ts';
import type { Fields, Inits, Json } from '../../core/schema/index.ts';
import type { NewRoom } from '../../sim/authority/index.ts';
import type { Command } from '../../sim/input/index.ts';
import type { Placer } from './placement.ts';

/** Someone who asks for a seat or a room. */
export interface Visitor {
  /** As the client gave them, and so of any shape. */
  readonly credentials: Json | undefined;
  /** The IP address, which is the forwarded one only behind a trusted proxy. */
  readonly address: string;
  readonly headers: IncomingHttpHeaders;
  /** The code that was asked for. */
  readonly room: string | undefined;
  /** The room that is to be opened. */
  readonly create: NewRoom | undefined;
  readonly spectate: boolean;
}

/** `true` admits, and so do arguments for `identify`. Text refuses with that message, and anything else without. */
export type Verdict<Identity extends Fields> = Inits<Identity> | boolean | string | null | undefined;

/** How much a server takes on, and how long it waits. */
export interface ServerLimits {
  /** Open in this process. */
  readonly rooms: number;
  /** Open in this process on one address's order. Quick joins don't count. */
  readonly roomsPerAddress: number;
  /** Seats of one address, spectators' too, from the join until they are given up. */
  readonly connectionsPerAddress: number;
  /** Lists, joins and orders from one address. A minute's worth may come at once. */
  readonly requestsPerMinute: number;
  /** Requests that are being read or authenticated, and also tickets that await their link. */
  readonly pending: number;
  /** TCP connections of every kind. A lobby on another HTTP server leaves these to that server. */
  readonly sockets: number;
  /** Of a request's body, credentials and setup included. */
  readonly bodyBytes: number;
  /** For a ticket to be used, a body to arrive, or the hook to answer. */
  readonly waitSeconds: number;
  /** Before a room with no seat taken is closed. */
  readonly emptySeconds: number;
  /** For which a player's seat is kept after the link is lost. */
  readonly reconnectSeconds: number;
  /** For which matches may go on once the server is draining. */
  readonly drainSeconds: number;
}

/** Where a server writes its matches' replays, and how much it keeps. */
export interface RecordingOptions {
  /** The default is `recordings`: in `.tickwright` for `serve`, and else beside the server. */
  readonly folder?: string;
  /** Past this, the oldest recordings in the folder are deleted. The default is 1 GB. */
  readonly maxBytes?: number;
  /** Past this, a match goes on in a new file. The default is 64 MB, or a quarter of `maxBytes`. */
  readonly maxFileBytes?: number;
  /** Ticks between hashes. The default is a second's worth. */
  readonly hashEvery?: number;
}

/** For `server`, `startServer` and `startLobby`. */
export interface ServerOptions<Identity extends Fields = Fields> {
  /** Decides who may join or open a room. Without it, anyone may. A reconnection's token stands in for it. */
  authenticate?(visitor: Visitor): Verdict<NoInfer<Identity>> | Promise<Verdict<NoInfer<Identity>>>;
  /** One of the rules' commands, which runs as a player joins, with what `authenticate` gave. No client can send it. */
  readonly identify?: Command<Identity>;
  /** The rules' `setup` for every room. What a client orders is laid over it. */
  readonly setup?: Readonly<Record<string, Json>>;
  /** With false, clients can't order rooms, and only quick joins open them. */
  readonly create?: boolean;
  /** The most in a room. The default is 16, or none where the rules have an `interest`. */
  readonly spectators?: number;
  readonly limits?: Partial<ServerLimits>;
  /** Threads for the rules' jobs, which all rooms share. The default is one fewer than the cores, from 1 to 4. */
  readonly workers?: number;

  /** The address to listen on. The default is 127.0.0.1, which only this machine reaches. */
  readonly host?: string;
  /** The default is 7460. 0 takes any that is free. */
  readonly port?: number;
  /** The address at which players reach this process, such as `https://example.com/arena/`. */
  readonly publicUrl?: string;
  /** The path under which requests arrive. The default is that of `publicUrl`. Those without it are served too. */
  readonly base?: string;
  /** More names for this server, beside that in `publicUrl`, which requests through loopback may use. */
  readonly hosts?: readonly string[];
  /** Other sites whose pages may join, such as `https://portal.example` or `https://*.portal.example`. `*` is any. */
  readonly origins?: readonly string[];
  /** The addresses or CIDR ranges of proxies whose `X-Forwarded-For` is believed. `loopback` is this machine. */
  readonly trustProxy?: readonly string[];
  /** With false, every client plays over its WebSocket. */
  readonly datagrams?: false | DatagramOptions;
  /** Signs challenges. Processes behind one address must share it. The default is random. */
  readonly secret?: string;

  /** A folder that `build` made, to serve at the server's address. */
  readonly site?: string;
  /** Where matches are recorded. `serve` and a built server record unless this is false. */
  readonly recordings?: false | RecordingOptions;
  /** Lets `/metrics` be read from elsewhere, with `Authorization: Bearer TOKEN`. */
  readonly metricsToken?: string;
  /** The default writes a line of JSON for each record to standard error. */
  readonly log?: Log;
  /** Shares rooms between processes, as `colyseus()` from 'tickwright/server/colyseus' does. */
  readonly placement?: Placer;
}

/** Where a server takes WebRTC's datagrams, and the address that players reach them at. */
export interface DatagramOptions {
  /** The address to listen on. The default is the server's `host`, or 0.0.0.0 where `publicAddress` is given. */
  readonly host?: string;
  /** The one UDP port for all clients. The default is the number of the HTTP port. */
  readonly port?: number;
  /** The address or name that clients send to, where this machine has another, as behind a proxy or NAT. */
  readonly publicAddress?: string;
  /** The port that they send to, where it is mapped to another. */
  readonly publicPort?: number;
}

/** Declares a game's server, as the default export of its `server/index.ts`. */
export function server<Identity extends Fields = Record<never, never>>(
  options: ServerOptions<Identity>,
): ServerOptions<Identity> {
  return options;
}
