import type { Log } from '../../core/log/index.ts';
import type { TickInput } from '../../sim/simulation/index.ts';
import { FAREWELL } from './messages.ts';
import type { Peer } from './peer.ts';
import { refusal, type Refusal } from './welcome.ts';

/** How long a reserved seat waits for its link, in ms. */
const RESERVATION_MS = 15_000;

/** A place in a room, which outlasts the links that play it. */
export interface Seat {
  /** Null for a spectator. */
  readonly player: number | null;
  readonly token: string;
}

/** Running totals, over every link that the room has had. */
export interface RoomTotals {
  bytesIn: number;
  bytesOut: number;
  packetsIn: number;
  packetsOut: number;
  packetsLost: number;
  /** Packets and messages that couldn't be read. */
  malformed: number;
  /** One for each tick of each player who was sending input. */
  inputs: number;
  /** Those of `inputs` that had not arrived in time. */
  starved: number;
  reconnections: number;
}

export interface RoomStats extends Readonly<RoomTotals> {
  readonly seats: number;
  /** Seats that are taken, or kept for a player who may come. */
  readonly players: number;
  /** Players who have a link. */
  readonly connected: number;
  readonly spectators: number;
}

interface HeldSeat extends Seat {
  peer: Peer | undefined;
  /** Whether the rules have the player, or will in the next tick. */
  present: boolean;
  /** When it is given up, if it has no link then. */
  untilMs: number;
}

interface SeatingOptions {
  readonly seats: number;
  readonly spectators: number;
  readonly graceMs: number;
  readonly secret: () => string;
  readonly log: Log | undefined;
}

/** Who has which seat, from a reservation, through lost links, to leaving. */
export class Seating {
  /** By token. */
  readonly all: Map<string, HeldSeat> = new Map();
  readonly graceMs: number;
  readonly #options: SeatingOptions;
  readonly #joins = new Set<number>();
  readonly #leaves = new Set<number>();
  /** Of the links that have ended. */
  readonly #totals: RoomTotals = {
    bytesIn: 0,
    bytesOut: 0,
    packetsIn: 0,
    packetsOut: 0,
    packetsLost: 0,
    malformed: 0,
    inputs: 0,
    starved: 0,
    reconnections: 0,
  };

  constructor(options: SeatingOptions) {
    this.#options = options;
    this.graceMs = options.graceMs;
  }

  reserve(token: string | undefined, spectate: boolean, nowMs: number): Seat | Refusal {
    const seat = token === undefined ? this.#open(spectate) : this.all.get(token);
    if (!seat) return refusal('token-unknown', 'The seat has been given up. Join again.');
    if ('ok' in seat) return seat;
    // Asking again and again, with no link, doesn't keep a seat.
    if (token === undefined) seat.untilMs = nowMs + RESERVATION_MS;
    return { player: seat.player, token: seat.token };
  }

  attach(token: string, peer: Peer): void {
    const seat = this.all.get(token)!;
    const { player, present } = seat;
    this.#detach(seat, FAREWELL.replaced);
    seat.peer = peer;
    seat.present = true;
    if (present) this.#totals.reconnections++;
    else if (player !== null) this.#joins.add(player);
    this.#options.log?.info(present ? 'Reconnected' : 'Joined', { player });
  }

  release(token: string, reason: string): void {
    const seat = this.all.get(token);
    if (!seat) return;
    const { player, present } = seat;
    this.all.delete(token);
    this.#detach(seat, reason);
    if (present && player !== null && !this.#joins.delete(player)) this.#leaves.add(player);
    if (present) this.#options.log?.info('Left', { player, reason });
  }

  /** Reads every link, gives up the seats whose time has come, and returns the links that are open. */
  receive(nowMs: number): Peer[] {
    const peers: Peer[] = [];
    for (const seat of this.all.values()) {
      const { peer, player, token } = seat;
      peer?.channel.receive(nowMs);
      const ended = peer?.channel.closed;
      if (ended === FAREWELL.left) this.release(token, ended);
      else if (ended !== undefined) {
        this.#detach(seat, ended);
        seat.untilMs = nowMs + this.graceMs;
        this.#options.log?.info('Lost its link', { player, reason: ended });
      } else if (peer) peers.push(peer);
      if (!seat.peer && nowMs >= seat.untilMs) this.release(token, 'seat-expired');
    }
    return peers;
  }

  /** Who has come and gone since it was last asked. */
  takeChanges(): Pick<TickInput, 'joins' | 'leaves'> {
    const changes = { joins: [...this.#joins], leaves: [...this.#leaves] };
    this.#joins.clear();
    this.#leaves.clear();
    return changes;
  }

  stats(): RoomStats {
    const totals = { ...this.#totals };
    const seats = [...this.all.values()];
    for (const { peer } of seats) if (peer) addUp(totals, peer);
    const players = seats.filter(({ player }) => player !== null);
    return {
      ...totals,
      seats: this.#options.seats,
      players: players.length,
      connected: players.filter(({ peer }) => peer).length,
      spectators: seats.length - players.length,
    };
  }

  #open(spectate: boolean): HeldSeat | Refusal {
    const { seats, spectators, secret } = this.#options;
    const taken = Array.from(this.all.values(), ({ player }) => player);
    let player = 0;
    while (taken.includes(player)) player++;
    if (spectate ? taken.filter((other) => other === null).length >= spectators : player >= seats)
      return refusal('room-full', spectate ? 'The room takes no more spectators.' : 'Every seat is taken.');
    const seat = {
      player: spectate ? null : player,
      token: secret(),
      peer: undefined,
      present: false,
      untilMs: 0,
    };
    this.all.set(seat.token, seat);
    return seat;
  }

  #detach(seat: HeldSeat, reason: string): void {
    if (seat.peer) addUp(this.#totals, seat.peer);
    seat.peer?.close(reason);
    seat.peer = undefined;
  }
}

function addUp(totals: RoomTotals, { channel: { stats }, inputs, player }: Peer): void {
  totals.bytesIn += stats.bytesReceived;
  totals.bytesOut += stats.bytesSent;
  totals.packetsIn += stats.packetsReceived;
  totals.packetsOut += stats.packetsSent;
  totals.packetsLost += stats.packetsLost;
  totals.malformed += stats.malformed;
  if (player === null) return;
  totals.inputs += inputs.expected;
  totals.starved += inputs.starved;
}
