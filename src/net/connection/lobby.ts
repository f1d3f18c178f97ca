import type { Json } from '../../core/schema/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import type { Link } from '../transport/index.ts';
import { compatibilityOf } from './compatibility.ts';
import { JoinError, LOBBY_PATH } from './lobby-protocol.ts';
import type { OnlineProject, Welcome } from './welcome.ts';

/** How long one request may take. It allows for a slow hook, and for a process that has died. */
const PATIENCE_MS = 20_000;

/** How a request to a server's lobby is made and called off. */
export interface LobbyOptions {
  /** Gives up, and throws the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  readonly fetch?: typeof fetch | undefined;
}

/** For `createRoom`. */
export interface CreateOptions extends LobbyOptions, NewRoom {
  /** For the server's `authenticate` hook. */
  readonly credentials?: Json | undefined;
}

/** With neither `room` nor `create`, the server picks a public room that has space, or opens one. */
export interface JoinOptions extends LobbyOptions {
  /** Opens a link to a `ws:` or `wss:` address. */
  readonly dial: (url: string) => Promise<Link>;
  /** A room's code. Case, spaces and dashes don't matter. */
  readonly room?: string | undefined;
  readonly create?: NewRoom | undefined;
  readonly spectate?: boolean | undefined;
  /** For the server's `authenticate` hook. */
  readonly credentials?: Json | undefined;
  /** From an earlier welcome to `room`, to get the same seat back. */
  readonly token?: string | undefined;
}

export interface Joined {
  readonly welcome: Welcome;
  readonly link: Link;
  readonly room: RoomInfo;
}

/** What a server answers a join with. */
export interface Admission {
  readonly welcome: Welcome;
  readonly room: RoomInfo;
  /** Opens one link, within a few seconds. */
  readonly ticket: string;
  /** The address of the process that has the room, where that may be another. */
  readonly server?: string;
}

/** Gets a seat at the server whose page is at `address`, and a link to it. It throws a {@link JoinError}. */
export async function joinServer(
  address: string,
  project: OnlineProject,
  options: JoinOptions,
): Promise<Joined> {
  const { dial, room: code, create, spectate, credentials, token, signal } = options;
  const request = {
    compatibility: compatibilityOf(project),
    room: code,
    create,
    spectate,
    credentials,
    token,
  };
  const {
    welcome,
    room,
    ticket,
    server = address,
  } = await post<Admission>(address, 'join', request, options);
  const link = await dial(endpointOf(server, `link?ticket=${ticket}`).replace(/^http/, 'ws')).catch(
    (cause: unknown) => {
      throw new JoinError('unreachable', 'The server gave a seat, but no WebSocket to it opened.', { cause });
    },
  );
  if (signal?.aborted) link.close();
  signal?.throwIfAborted();
  return { welcome, link, room };
}

/** Opens a room without joining it. It closes if nobody comes. */
export async function createRoom(
  address: string,
  project: OnlineProject,
  options: CreateOptions = {},
): Promise<RoomInfo> {
  const { title, seats, setup, credentials } = options;
  const create = { title, seats, setup, private: options.private };
  const request = { compatibility: compatibilityOf(project), create, credentials };
  return (await post<{ room: RoomInfo }>(address, 'rooms', request, options)).room;
}

/** The public rooms: those with a free seat first, and the fullest of those first. */
export async function listRooms(address: string, options: LobbyOptions = {}): Promise<RoomInfo[]> {
  return (await ask<{ rooms: RoomInfo[] }>(address, 'rooms', options)).rooms;
}

async function post<Answer>(
  address: string,
  path: string,
  body: object,
  options: LobbyOptions,
): Promise<Answer> {
  const { challenge } = await ask<{ challenge: string }>(address, 'challenge', options);
  // As plain text, a request from another origin needs no preflight.
  return ask(address, `${path}?challenge=${challenge}`, options, {
    method: 'POST',
    body: JSON.stringify(body),
  });
}

async function ask<Answer>(
  address: string,
  path: string,
  { signal, fetch: send = fetch }: LobbyOptions,
  init?: RequestInit,
): Promise<Answer> {
  const url = endpointOf(address, path);
  const patience = AbortSignal.timeout(PATIENCE_MS);
  let response: Response | undefined;
  let answer: { reason?: unknown; message?: unknown } | null;
  try {
    response = await send(url, { ...init, signal: signal ? AbortSignal.any([signal, patience]) : patience });
    answer = (await response.json()) as typeof answer;
  } catch (cause) {
    signal?.throwIfAborted();
    throw unreachable(url, response, cause);
  }
  if (response.ok && answer) return answer as Answer;
  if (typeof answer?.reason !== 'string') throw unreachable(url, response);
  throw new JoinError(answer.reason, String(answer.message));
}

function unreachable(url: string, response: Response | undefined, cause?: unknown): JoinError {
  const server = url.slice(0, url.lastIndexOf(LOBBY_PATH));
  const problem = response
    ? `${server} answered with status ${response.status}, and not as a game's server does.`
    : `The server at ${server} can't be reached.`;
  return new JoinError('unreachable', problem, { cause });
}

/** An address may be a page's, with a file name or a query, or a folder's without its last slash. */
function endpointOf(address: string, path: string): string {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new JoinError(
      'address-invalid',
      `"${address}" is not an address that starts with http:// or https://.`,
    );
  const { origin, pathname } = new URL(address);
  return `${origin}${pathname.replace(/\/[^/]*\.html?$|\/$/, '')}/${LOBBY_PATH}${path}`;
}
