import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Fields } from '../../core/schema/index.ts';
import { JoinError, LOBBY_PATH, LOBBY_REFUSALS } from '../../net/connection/index.ts';
import { LinkServer } from '../../net/transport/node/index.ts';
import type { Clock } from '../../platform/clock/index.ts';
import { nodeClock } from '../../platform/clock/node.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import { Gate } from './gate.ts';
import type { ServerOptions } from './options.ts';
import type { Placement } from './placement.ts';
import { Reception } from './reception.ts';
import { Recordings } from './recordings.ts';
import { orderOf } from './requests.ts';
import { pathOf, sendJson } from './responses.ts';
import { Rooms } from './rooms.ts';
import { settingsOf, type Settings } from './settings.ts';

const ROUTES = new Map<string, 'challenge' | 'list' | 'create' | 'join'>([
  [`GET ${LOBBY_PATH}challenge`, 'challenge'],
  [`GET ${LOBBY_PATH}rooms`, 'list'],
  [`POST ${LOBBY_PATH}rooms`, 'create'],
  [`POST ${LOBBY_PATH}join`, 'join'],
]);

/** The status of a room's own refusals. */
const CONFLICT = 409;

interface Parts {
  readonly settings: Settings;
  readonly gate: Gate;
  readonly clock: Clock;
  readonly rooms: Rooms;
  readonly placement: Placement;
  readonly links: LinkServer;
  readonly recordings: Recordings | undefined;
}

/** A game's rooms, and the handlers by which an HTTP server lets players into them. */
export class ServerLobby {
  readonly #parts: Parts;
  readonly #reception: Reception;
  #closed: Promise<void> | undefined;
  #withdrawn: Promise<void> | undefined;

  private constructor(project: Project, parts: Parts) {
    this.#parts = parts;
    this.#reception = new Reception(project, parts.settings, parts.placement);
  }

  /** @internal */
  static async open(project: Project, settings: Settings, clock: Clock = nodeClock): Promise<ServerLobby> {
    const { datagrams = {}, log } = settings;
    const host = datagrams && datagrams.publicAddress ? '0.0.0.0' : settings.host;
    const gate = new Gate(settings);
    const recordings = settings.recordings ? await Recordings.open(settings.recordings, log) : undefined;
    const rooms = new Rooms(project, settings, recordings, clock);
    let links: LinkServer | undefined;
    try {
      links = await LinkServer.open({ host, ...datagrams, datagrams: datagrams !== false });
      if (links.problem)
        log.warn('No datagrams, so clients play over WebSockets', { problem: links.problem });
      const placement = (await settings.placement?.(rooms, project, settings)) ?? rooms;
      return new ServerLobby(project, { settings, gate, clock, rooms, placement, links, recordings });
    } catch (thrown) {
      await Promise.all([links?.close(), rooms.close()]);
      throw thrown;
    }
  }

  /** The rooms in this process, private ones too. */
  get rooms(): RoomInfo[] {
    return this.#parts.rooms.matches.map(({ info }) => info);
  }

  /** The UDP port, unless there are no datagrams. */
  get udpPort(): number | undefined {
    return this.#parts.links.port;
  }

  get draining(): boolean {
    return this.#parts.rooms.isDraining;
  }

  /** Opens a room on the server's own order, as a tournament's or a party's service would. It is checked as a client's is. */
  async createRoom(order: NewRoom = {}): Promise<RoomInfo> {
    return this.#parts.placement.open(orderOf(order));
  }

  /** Answers a request if its path is the lobby's, and says whether it was. No body parser may have read it. */
  handle(request: IncomingMessage, response: ServerResponse): boolean {
    const { path, query } = pathOf(request, this.#parts.settings.base);
    if (!path.startsWith(LOBBY_PATH)) return false;
    this.#answer(request, response, path, query).catch((thrown: unknown) => {
      const { status, ...refusal } = this.#refusalOf(thrown, request);
      // Or Node would read the rest of the body, however long it is.
      if (!request.complete) response.setHeader('connection', 'close');
      sendJson(response, status, refusal);
    });
    return true;
  }

  /** Takes the arguments of an `upgrade` event if its path is the lobby's, and says whether it was. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
    const { settings, gate, rooms, links } = this.#parts;
    const { path, query } = pathOf(request, settings.base);
    if (path !== `${LOBBY_PATH}link`) return false;
    // Node takes its own listener off an upgraded socket, and an error with none ends the process.
    socket.on('error', () => {});
    const redeem = async (): Promise<void> => {
      gate.checkHost(request);
      await rooms.tickets.redeem(query.get('ticket') ?? '', request.headers.origin, () =>
        links.accept(request, socket, head),
      );
    };
    redeem().catch((thrown: unknown) => {
      const { status } = this.#refusalOf(thrown, request);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
        socket.destroy(),
      );
    });
    return true;
  }

  /** In Prometheus's text format. */
  metrics(): string {
    const { rooms, links, recordings } = this.#parts;
    return rooms.metrics.text({
      rooms: rooms.matches.map(({ room }) => room.stats),
      links: links.stats,
      tickets: rooms.tickets.waiting,
      recordedBytes: recordings?.bytes ?? 0,
      isDraining: rooms.isDraining,
    });
  }

  /** Lets matches go on, for up to `limits.drainSeconds`, and only their own players back in. Then it closes. */
  async drain(): Promise<void> {
    const { settings, rooms } = this.#parts;
    if (!rooms.isDraining) settings.log.info('Draining', { rooms: rooms.matches.length });
    await Promise.all([rooms.drain(), this.#withdraw()]);
    await this.close();
  }

  /** Ends every match now, and resolves when the recordings are on disk and nothing is left open. */
  close(): Promise<void> {
    const { rooms, placement, links } = this.#parts;
    return (this.#closed ??= Promise.all([rooms.close(), this.#withdraw()]).then(async () => {
      await Promise.all([links.close(), placement.disconnect?.()]);
    }));
  }

  #withdraw(): Promise<void> | undefined {
    return (this.#withdrawn ??= this.#parts.placement.withdraw?.());
  }

  async #answer(
    message: IncomingMessage,
    response: ServerResponse,
    path: string,
    query: URLSearchParams,
  ): Promise<void> {
    const { gate, clock } = this.#parts;
    const { method, headers } = message;
    // A page that is refused may read why. It learns nothing else, since the check comes before all work.
    response.setHeader('vary', 'origin');
    if (headers.origin) response.setHeader('access-control-allow-origin', headers.origin);
    gate.checkHost(message);
    gate.checkOrigin(message);
    if (method === 'OPTIONS') {
      response.writeHead(204, {
        'access-control-allow-methods': 'GET, POST',
        'access-control-allow-headers': 'content-type, authorization',
        'access-control-max-age': '600',
      });
      return void response.end();
    }
    const route = ROUTES.get(`${method} ${path}`);
    if (!route) throw new JoinError('request-invalid', 'The lobby takes no such request.');
    const call = { message, query, address: gate.addressOf(message), nowMs: clock.now() };
    sendJson(response, 200, await this.#reception[route](call));
  }

  #refusalOf(
    thrown: unknown,
    { headers }: IncomingMessage,
  ): { status: number; reason: string; message: string } {
    const { settings, rooms } = this.#parts;
    if (!(thrown instanceof JoinError)) settings.log.error('Request failed', { error: thrown });
    const { reason, problem } =
      thrown instanceof JoinError ? thrown : new JoinError('server-error', 'The server failed.');
    // Refusals are counted and not logged, or a flood would fill the disk. These two are most often the operator's slip.
    if (reason === 'host-refused' || reason === 'origin-refused')
      settings.log.warnOnce(reason, { problem, host: headers.host, origin: headers.origin });
    rooms.metrics.refusals.add(reason);
    return {
      status: LOBBY_REFUSALS[reason as keyof typeof LOBBY_REFUSALS] ?? CONFLICT,
      reason,
      message: problem,
    };
  }
}

/** Hosts a game's rooms for an HTTP server of your own, which gives its requests to `handle` and `upgrade`. */
export async function startLobby<Identity extends Fields>(
  project: Project,
  options: ServerOptions<Identity> = {},
): Promise<ServerLobby> {
  return ServerLobby.open(project, settingsOf(project, options as ServerOptions));
}
