import { randomBytes } from 'node:crypto';
import { JoinError } from '../../net/connection/index.ts';
import type { Link } from '../../net/transport/index.ts';
import type { Limits } from './options.ts';

/** The right to open one link to one seat. */
export interface Ticket {
  readonly caller: string;
  /** That of the page which joined. */
  readonly origin: string | undefined;
  attach(link: Link): void;
}

/** The tickets that await their links, and how many links and tickets each address has. */
export class Tickets {
  readonly #limits: Limits;
  /** Oldest first. */
  readonly #waiting = new Map<string, Ticket & { readonly expiresMs: number }>();
  readonly #links = new Map<Link, string>();
  readonly #held = new Map<string, number>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get waiting(): number {
    return this.#waiting.size;
  }

  checkRoomFor(caller: string): void {
    if (this.#waiting.size >= this.#limits.pending)
      throw new JoinError('server-full', 'Too many players are joining at once.');
    if ((this.#held.get(caller) ?? 0) >= this.#limits.connectionsPerAddress)
      throw new JoinError('rate-limited', 'Too many players are connected from your address.');
  }

  issue(ticket: Ticket, nowMs: number): string {
    const text = randomBytes(18).toString('base64url');
    this.#waiting.set(text, { ...ticket, expiresMs: nowMs + this.#limits.waitSeconds * 1000 });
    this.#count(ticket.caller, 1);
    return text;
  }

  /** Uses a ticket up. `open` makes its link, unless the handshake fails. */
  async redeem(
    text: string,
    origin: string | undefined,
    open: () => Promise<Link | undefined>,
  ): Promise<void> {
    const ticket = this.#waiting.get(text);
    if (!ticket) throw new JoinError('ticket-invalid', 'The ticket is unknown, used or too old.');
    if (origin !== undefined && origin !== ticket.origin)
      throw new JoinError('origin-refused', "The ticket was given to another site's page.");
    this.#waiting.delete(text);
    let link: Link | undefined;
    try {
      link = await open();
    } finally {
      if (link) this.#links.set(link, ticket.caller);
      else this.#count(ticket.caller, -1);
    }
    if (link) ticket.attach(link);
  }

  /** Lets old tickets lapse, and forgets links that have ended. */
  sweep(nowMs: number): void {
    for (const [text, ticket] of this.#waiting) {
      if (ticket.expiresMs > nowMs) break;
      this.#waiting.delete(text);
      this.#count(ticket.caller, -1);
    }
    for (const [link, caller] of this.#links) {
      if (link.closed === undefined) continue;
      this.#links.delete(link);
      this.#count(caller, -1);
    }
  }

  #count(caller: string, change: number): void {
    const held = (this.#held.get(caller) ?? 0) + change;
    if (held > 0) this.#held.set(caller, held);
    else this.#held.delete(caller);
  }
}
