import { TickwrightError } from '../../core/errors/index.ts';

/** Where a server's HTTP interface lies, relative to its address. */
export const LOBBY_PATH = 'online/';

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
