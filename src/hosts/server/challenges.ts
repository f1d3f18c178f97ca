import { createHmac, timingSafeEqual } from 'node:crypto';

const LIFE_MS = 30_000;

/** Proof that a client gets what is sent to its address. Nothing is stored, so asking costs the server no memory. */
export class Challenges {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  /** Times are the calendar's, since another process may be the one that checks. */
  issue(address: string, now: number = Date.now()): string {
    return this.#signed(address, now + LIFE_MS);
  }

  accepts(challenge: string, address: string, now: number = Date.now()): boolean {
    const expiry = Number.parseInt(challenge, 10);
    return expiry >= now && isSameSecret(challenge, this.#signed(address, expiry));
  }

  #signed(address: string, expiry: number): string {
    return `${expiry}.${createHmac('sha256', this.#secret).update(`${expiry} ${address}`).digest('base64url')}`;
  }
}

/** The time that it takes says nothing of where they differ. */
export function isSameSecret(given: string, expected: string): boolean {
  const [one, other] = [Buffer.from(given), Buffer.from(expected)];
  return one.length === other.length && timingSafeEqual(one, other);
}
