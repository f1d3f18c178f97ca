import type { IncomingMessage } from 'node:http';
import type { Json } from '../../core/schema/index.ts';
import {
  compatibilityOf,
  JoinError,
  mismatchOf,
  type Admission,
  type Compatibility,
} from '../../net/connection/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import { callerOf } from './addresses.ts';
import { authenticate } from './authentication.ts';
import { Challenges } from './challenges.ts';
import { byAppeal, type Placement } from './placement.ts';
import { QuickJoin } from './quick-join.ts';
import { RateLimit } from './rate-limit.ts';
import { readRequest, type LobbyRequest } from './requests.ts';
import type { Settings } from './settings.ts';

const MAX_LISTED = 100;

/** A request that has passed the gate. */
export interface Call {
  readonly message: IncomingMessage;
  readonly query: URLSearchParams;
  readonly address: string;
  readonly nowMs: number;
}

/** Answers the lobby's requests. The checks run from the cheapest to the dearest, and the game's hook is the last. */
export class Reception {
  readonly #settings: Settings;
  readonly #placement: Placement;
  readonly #compatibility: Compatibility;
  readonly #challenges: Challenges;
  readonly #rate: RateLimit;
  readonly #quick: QuickJoin;
  /** How many requests each caller has under way. */
  readonly #busy = new Map<string, number>();
  #pending = 0;

  constructor(project: Project, settings: Settings, placement: Placement) {
    this.#settings = settings;
    this.#placement = placement;
    this.#compatibility = compatibilityOf(project);
    this.#challenges = new Challenges(placement.secret ?? settings.secret);
    this.#rate = new RateLimit(settings.limits.requestsPerMinute);
    this.#quick = new QuickJoin(placement);
  }

  challenge({ address }: Call): { challenge: string } {
    return { challenge: this.#challenges.issue(callerOf(address)) };
  }

  async list(call: Call): Promise<{ rooms: RoomInfo[] }> {
    this.#count(call);
    return { rooms: (await this.#placement.list()).toSorted(byAppeal).slice(0, MAX_LISTED) };
  }

  create(call: Call): Promise<{ room: RoomInfo }> {
    return this.#admit(call, true, async ({ create }) => ({ room: await this.#open(create!, call) }));
  }

  join(call: Call): Promise<Admission> {
    const { address, message } = call;
    return this.#admit(call, false, async ({ compatibility, token, spectate, room, create }, identity) => {
      const request = { compatibility, token, spectate, identity, address, origin: message.headers.origin };
      const code = create ? (await this.#open(create, call)).code : room;
      return code === undefined ? this.#quick.seat(request) : this.#placement.seat(code, request);
    });
  }

  #open(order: NewRoom, { address }: Call): RoomInfo | Promise<RoomInfo> {
    return this.#placement.open(order, callerOf(address));
  }

  async #admit<Answer>(
    call: Call,
    isOrder: boolean,
    answer: (request: LobbyRequest, identity: Json | undefined) => Promise<Answer>,
  ): Promise<Answer> {
    const { message, query, address } = call;
    const settings = this.#settings;
    const caller = callerOf(address);
    if (!this.#challenges.accepts(query.get('challenge') ?? '', caller))
      throw new JoinError('challenge-failed', 'The challenge is missing, too old, or for another address.');
    this.#count(call);
    this.#begin(caller);
    try {
      const request = await readRequest(message, settings.limits);
      const { compatibility, credentials, room, create, spectate, token } = request;
      if (isOrder && !create) throw new JoinError('request-invalid', 'An order for a room needs "create".');
      const mismatch = mismatchOf(this.#compatibility, compatibility);
      if (mismatch) throw new JoinError(mismatch.reason, mismatch.message);
      if (create && settings.create === false)
        throw new JoinError('unauthorized', "This server doesn't let players open rooms.");
      // The room checks a token, and gives nothing but the seat that it was issued for.
      const visitor = { credentials, address, headers: message.headers, room, create, spectate };
      return await answer(request, token === undefined ? await authenticate(visitor, settings) : undefined);
    } finally {
      this.#end(caller);
    }
  }

  #count({ address, nowMs }: Call): void {
    if (!this.#rate.allows(callerOf(address), nowMs))
      throw new JoinError('rate-limited', 'Too many requests have come from your address.');
  }

  #begin(caller: string): void {
    const { pending, connectionsPerAddress } = this.#settings.limits;
    const busy = this.#busy.get(caller) ?? 0;
    if (busy >= connectionsPerAddress)
      throw new JoinError('rate-limited', 'Too many players are joining from your address.');
    if (this.#pending >= pending) throw new JoinError('server-full', 'Too many players are joining at once.');
    this.#busy.set(caller, busy + 1);
    this.#pending++;
  }

  #end(caller: string): void {
    const busy = this.#busy.get(caller)! - 1;
    if (busy > 0) this.#busy.set(caller, busy);
    else this.#busy.delete(caller);
    this.#pending--;
  }
}
