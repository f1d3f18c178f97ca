import { randomInt } from 'node:crypto';
import { TickwrightError } from '../../core/errors/index.ts';
import { JoinError, type Admission } from '../../net/connection/index.ts';
import { atFixedRate, type Clock } from '../../platform/clock/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { Crew } from '../../runtime/jobs/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import { originOf } from '../../sim/simulation/index.ts';
import { nodeThreads } from '../node/index.ts';
import { callerOf } from './addresses.ts';
import { Match } from './match.ts';
import { Metrics } from './metrics.ts';
import type { Placement, SeatRequest } from './placement.ts';
import type { Recordings } from './recordings.ts';
import type { Settings } from './settings.ts';
import { Tickets } from './tickets.ts';

/** No letter or digit that is read as another. */
const CODE_CHARACTERS = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const CODE_LENGTH = { public: 6, private: 9 };
const WARN_EVERY_MS = 10_000;

/** Why a room closed, as its clients are told. */
type Ending = 'room-empty' | 'room-failed' | 'server-closed';

/** This process's rooms, which all tick on one clock. */
export class Rooms implements Placement {
  readonly tickets: Tickets;
  readonly metrics: Metrics = new Metrics();
  readonly #project: Project;
  readonly #settings: Settings;
  readonly #recordings: Recordings | undefined;
  readonly #clock: Clock;
  readonly #crew: Crew;
  readonly #matches = new Map<string, Match>();
  readonly #closing = new Set<Promise<void>>();
  /** The clock runs only while there is a room. */
  #stopClock: (() => void) | undefined;
  #warnedMs = -Infinity;
  #drained: Promise<void> | undefined;
  #onEmpty: (() => void) | undefined;

  constructor(project: Project, settings: Settings, recordings: Recordings | undefined, clock: Clock) {
    this.tickets = new Tickets(settings.limits);
    this.#project = project;
    this.#settings = settings;
    this.#recordings = recordings;
    this.#clock = clock;
    this.#crew = new Crew(project.jobs, nodeThreads(settings.workers, settings.log));
  }

  get matches(): Match[] {
    return [...this.#matches.values()];
  }

  get isDraining(): boolean {
    return this.#drained !== undefined;
  }

  find(code: string): RoomInfo | undefined {
    return this.#matches.get(code)?.info;
  }

  list(): RoomInfo[] {
    return this.isDraining ? [] : this.matches.map(({ info }) => info).filter((room) => !room.private);
  }

  newCode({ private: isPrivate }: NewRoom): string {
    const length = CODE_LENGTH[isPrivate ? 'private' : 'public'];
    const code = Array.from({ length }, () => CODE_CHARACTERS[randomInt(CODE_CHARACTERS.length)]).join('');
    return this.#matches.has(code) ? this.newCode({ private: isPrivate }) : code;
  }

  open(given: NewRoom, caller?: string, code: string = this.newCode(given)): RoomInfo {
    const order = this.#checked(given);
    this.#checkRoomFor(caller);
    let match: Match;
    try {
      match = new Match(
        this.#project,
        { code, caller, order },
        this.#settings,
        this.#recordings,
        this.#crew,
        this.#clock.now(),
      );
    } catch (error) {
      this.metrics.roomsClosed.add('room-failed');
      this.#settings.log.error('Room failed to start', { setup: order.setup, error });
      throw new JoinError('room-failed', "The game's rules failed as the room started.");
    }
    this.#matches.set(code, match);
    this.#stopClock ??= atFixedRate(
      this.#clock,
      { rate: this.#project.tickRate, onSkip: (ticks) => this.#skipped(ticks) },
      () => this.#tick(),
    );
    const { info } = match;
    match.log.info('Room opened', { title: info.title, private: info.private, seats: info.seats });
    return info;
  }

  seat(code: string, request: SeatRequest): Admission {
    const { address, origin, token } = request;
    const match = this.#matches.get(code);
    if (!match) throw roomMissing();
    if (this.isDraining && token === undefined) throw draining();
    const caller = callerOf(address);
    this.tickets.checkRoomFor(caller, token);
    const nowMs = this.#clock.now();
    const { welcome, attach } = match.reserve(request, nowMs);
    const isHeld = (): boolean => match.room.holds(welcome.token);
    const ticket = this.tickets.issue({ caller, origin, token: welcome.token, isHeld, attach }, nowMs);
    const kind = token !== undefined ? 'reconnection' : welcome.player === null ? 'spectator' : 'player';
    this.metrics.joins.add(kind);
    match.log.info('Seat given', { kind, player: welcome.player, address });
    return { welcome, ticket, room: match.info };
  }

  /** Takes no more players, closes each room as its last player leaves, and resolves when none is left. */
  drain(): Promise<void> {
    return (this.#drained ??= new Promise<void>((resolve) => {
      if (this.#matches.size === 0) return resolve();
      const cancel = this.#clock.after(this.#settings.limits.drainSeconds * 1000, () => void this.close());
      this.#onEmpty = () => (cancel(), resolve());
    }));
  }

  /** Ends every match, and resolves when their recordings are on disk. */
  async close(): Promise<void> {
    void this.drain();
    for (const match of this.#matches.values()) this.#end(match, 'server-closed');
    await Promise.all([...this.#closing, this.#crew.close()]);
  }

  #tick(): void {
    const clock = this.#clock;
    const startMs = clock.now();
    const patienceMs = this.#settings.limits.emptySeconds * 1000;
    for (const match of this.#matches.values()) {
      const nowMs = clock.now();
      try {
        match.tick(nowMs);
      } catch (error) {
        match.log.error('Room failed', { error });
        this.#end(match, 'room-failed');
        continue;
      }
      if (match.emptyMs(nowMs) > (this.isDraining ? 0 : patienceMs)) this.#end(match, 'room-empty');
      // Spectators alone don't hold up a shutdown.
      else if (this.isDraining && match.room.stats.players === 0) this.#end(match, 'server-closed');
    }
    this.tickets.sweep(this.#matches.size > 0 ? startMs : Infinity);
    this.metrics.tickSeconds.add((clock.now() - startMs) / 1000);
  }

  #skipped(ticks: number): void {
    this.metrics.skippedTicks += ticks;
    if (this.#clock.now() - this.#warnedMs < WARN_EVERY_MS) return;
    this.#warnedMs = this.#clock.now();
    this.#settings.log.warn('Ticks skipped', { total: this.metrics.skippedTicks, rooms: this.#matches.size });
  }

  #end(match: Match, reason: Ending): void {
    this.#matches.delete(match.code);
    this.metrics.retire(match.room.stats, reason);
    match.log.info('Room closed', { reason, ticks: match.room.simulation.tick });
    const closing: Promise<void> = match
      .close(reason, reason === 'room-failed')
      .catch((error: unknown) => match.log.error('Room failed to close', { error }))
      .finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
    if (this.#matches.size > 0) return;
    this.#stopClock?.();
    this.#stopClock = undefined;
    this.#onEmpty?.();
  }

  #checked(order: NewRoom): NewRoom {
    const { rules } = this.#project;
    const { seats } = rules.online!;
    if ((order.seats ?? seats) > seats)
      throw new JoinError('request-invalid', `A room has at most ${seats} seats.`);
    const setup = { ...this.#settings.setup, ...order.setup };
    try {
      originOf(rules, { setup });
    } catch (thrown) {
      throw thrown instanceof TickwrightError ? new JoinError('setup-invalid', thrown.problem) : thrown;
    }
    return { ...order, setup };
  }

  #checkRoomFor(caller: string | undefined): void {
    const { rooms, roomsPerAddress } = this.#settings.limits;
    if (this.isDraining) throw draining();
    if (this.#matches.size >= rooms) throw new JoinError('server-full', 'The server can open no more rooms.');
    if (
      caller !== undefined &&
      this.matches.filter((match) => match.caller === caller).length >= roomsPerAddress
    )
      throw new JoinError(
        'rate-limited',
        'Too many rooms that were opened from your address are still open.',
      );
  }
}

export function roomMissing(): JoinError {
  return new JoinError('room-missing', 'No room has that code. Its match may have ended.');
}

export function draining(): JoinError {
  return new JoinError('server-draining', 'The server is shutting down.');
}
