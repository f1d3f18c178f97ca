import { hash, randomBytes } from 'node:crypto';

const MINUTE_MS = 60_000;

/**
 * Limits each caller's requests in a table of fixed size, so that no number of callers makes it grow. Two share an
 * allowance once in 65,536, and the salt keeps one from choosing with whom.
 */
export class RateLimit {
  /** When each allowance will be whole again. */
  readonly #restedAt = new Float64Array(2 ** 16);
  readonly #salt = randomBytes(16).toString('hex');
  readonly #costMs: number;

  constructor(perMinute: number) {
    this.#costMs = MINUTE_MS / perMinute;
  }

  /** Counts a request, unless it is one too many. */
  allows(caller: string, nowMs: number): boolean {
    const slot = hash('sha256', this.#salt + caller, 'buffer').readUInt16LE();
    const owedMs = Math.max(this.#restedAt[slot]! - nowMs, 0) + this.#costMs;
    // The slack is for rounding, which would otherwise cost a burst its last request.
    if (owedMs > MINUTE_MS + 1e-3) return false;
    this.#restedAt[slot] = nowMs + owedMs;
    return true;
  }
}
