import type { ContentSource, Rules } from '../../sim/simulation/index.ts';

/** What the network needs of a project. A cooked one fits. */
export interface OnlineProject extends ContentSource {
  readonly id: string;
  readonly tickRate: number;
  readonly fingerprint: string;
  readonly rules: Rules;
}

/** What a client needs in order to take its seat. It is plain JSON, and for that client alone. */
export interface Welcome {
  /** Null for a spectator. */
  readonly player: number | null;
  /** Whoever holds it can take the seat. */
  readonly token: string;
  /** The public part of the room's seed, which is all that predicted draws use. */
  readonly seed: string;
  /** The room's, when the seat was given. */
  readonly tick: number;
  /** How long the seat is kept after its link is lost. */
  readonly graceMs: number;
}

export type RefusalReason =
  | 'protocol-differs'
  | 'game-differs'
  | 'tick-rate-differs'
  | 'schema-differs'
  | 'actions-differ'
  | 'content-differs'
  | 'code-differs'
  | 'room-full'
  | 'room-closed'
  | 'token-unknown';

export interface Refusal {
  readonly ok: false;
  readonly reason: RefusalReason;
  /** For the player. It holds none of the client's own text. */
  readonly message: string;
}

export function refusal(reason: RefusalReason, message: string): Refusal {
  return { ok: false, reason, message };
}
