import { TickwrightError } from '../../core/errors/index.ts';
import type { Json } from '../../core/schema/index.ts';

/** Where a server's HTTP interface lies, relative to its address. */
export const LOBBY_PATH = 'online/';

/** A room, as players are told of it. */
export interface RoomInfo {
  /** Whoever has it can join, so a private room's is its secret. */
  readonly code: string;
  /** A player's text. Show it as text. */
  readonly title: string;
  /** Seats that are taken, or kept for a player who may come back. */
  readonly players: number;
  readonly seats: number;
  readonly spectators: number;
  readonly private: boolean;
}

/** The room that a client asks for. */
export interface RoomOrder {
  readonly title?: string;
  /** Keeps it out of the list and out of quick joins. */
  readonly private?: boolean;
  /** At most the rules' own number, which is the default. */
  readonly seats?: number;
  /** Values for the rules' `setup`. */
  readonly setup?: Readonly<Record<string, Json>>;
}

/** Each refusal that the lobby adds to a room's own, with its HTTP status. */
export const LOBBY_REFUSALS = {
  'request-invalid': 400,
  'setup-invalid': 400,
  'challenge-failed': 401,
  'ticket-invalid': 401,
  unauthorized: 403,
  'origin-refused': 403,
  'host-refused': 403,
  'room-missing': 404,
  'request-too-large': 413,
  'rate-limited': 429,
  'server-error': 500,
  'server-full': 503,
  'server-draining': 503,
} as const;

const PASSING = [
  'unreachable',
  'challenge-failed',
  'rate-limited',
  'server-error',
  'server-full',
  'server-draining',
];

/** The server refused, or gave no answer. Its `problem` is fit to show to a player. */
export class JoinError extends TickwrightError {
  /** The lobby's or the room's refusal, or `unreachable`. */
  readonly reason: string;
  /** Whether the same request may succeed in a moment. */
  readonly retry: boolean;

  constructor(reason: string, problem: string, options?: ErrorOptions) {
    const retry = PASSING.includes(reason);
    super('join-failed', problem, retry ? 'Try again in a moment.' : `The reason is "${reason}".`, options);
    this.reason = reason;
    this.retry = retry;
  }
}
