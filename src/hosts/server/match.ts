import { randomBytes } from 'node:crypto';
import type { Log } from '../../core/log/index.ts';
import type { Fields, Inits } from '../../core/schema/index.ts';
import { JoinError, Room, type Welcome } from '../../net/connection/index.ts';
import type { Link } from '../../net/transport/index.ts';
import { contentOf, type Project } from '../../runtime/game/index.ts';
import { JobKeeper, type Crew } from '../../runtime/jobs/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import { MatchRecording } from './match-recording.ts';
import type { SeatRequest } from './placement.ts';
import type { Recordings } from './recordings.ts';
import type { Settings } from './settings.ts';

/** The most of a match that a killed process loses. */
const SAVE_MS = 2000;
/** A held room answers nobody. So after this long it computes what it lacks in place, at a cost to the other rooms. */
const MOST_HELD_MS = 1000;

export interface Reservation {
  readonly welcome: Welcome;
  attach(link: Link): void;
}

/** A room, and what a server keeps beside it. */
export class Match {
  /** For logs and files, which must not hold a private room's code. */
  readonly id: string = randomBytes(4).toString('hex');
  readonly code: string;
  /** Whom it counts against. */
  readonly caller: string | undefined;
  readonly room: Room;
  readonly log: Log;
  readonly #order: NewRoom;
  readonly #settings: Settings;
  readonly #recording: MatchRecording | undefined;
  readonly #jobs: JobKeeper | undefined;
  #heldSinceMs: number | undefined;
  #savedMs: number;
  #occupiedMs: number;
  #wasEntered = false;

  constructor(
    project: Project,
    { code, caller, order }: { code: string; caller: string | undefined; order: NewRoom },
    settings: Settings,
    recordings: Recordings | undefined,
    crew: Crew,
    nowMs: number,
  ) {
    const { identify, spectators, limits } = settings;
    this.code = code;
    this.caller = caller;
    this.log = settings.log.child('room', { room: this.id });
    this.room = new Room(project, {
      secret: () => randomBytes(18).toString('base64url'),
      content: contentOf(project),
      setup: order.setup,
      seats: order.seats,
      spectators,
      graceMs: Math.round(limits.reconnectSeconds * 1000),
      serverCommands: identify ? [identify] : [],
      record: recordings && { hashEvery: recordings.hashEvery },
      log: this.log,
      shared: project.jobs?.loops,
    });
    this.#jobs = project.jobs && new JobKeeper(crew, this.room.simulation.world);
    this.#order = order;
    this.#settings = settings;
    this.#recording = recordings && new MatchRecording(this.room, this.id, recordings, this.log);
    this.#savedMs = this.#occupiedMs = nowMs;
  }

  get info(): RoomInfo {
    const { title = '', private: isPrivate = false } = this.#order;
    const { players, seats, spectators } = this.room.stats;
    return { code: this.code, title, players, seats, spectators, private: isPrivate };
  }

  emptyMs(nowMs: number): number {
    return nowMs - this.#occupiedMs;
  }

  reserve({ compatibility, token, spectate, identity }: SeatRequest, nowMs: number): Reservation {
    const { room } = this;
    const { identify } = this.#settings;
    const answer = room.reserve({ compatibility, token, spectate }, nowMs);
    if (!answer.ok) throw new JoinError(answer.reason, answer.message);
    const { seat, welcome } = answer;
    if (identify && identity !== undefined) room.send(seat, identify, identity as Inits<Fields>);
    this.#occupiedMs = nowMs;
    return {
      welcome,
      attach: (link) => {
        this.#wasEntered = true;
        room.attach(seat, link);
      },
    };
  }

  /** It throws what the rules throw. */
  tick(nowMs: number): void {
    const { simulation } = this.room;
    if (this.#jobs?.survey(simulation.tick) && nowMs - (this.#heldSinceMs ??= nowMs) < MOST_HELD_MS) return;
    this.#heldSinceMs = undefined;
    this.room.tick(nowMs);
    // What the tick asked for starts now, and not a tick later.
    void this.#jobs?.survey(simulation.tick);
    if (!this.room.empty) this.#occupiedMs = nowMs;
    if (nowMs - this.#savedMs < SAVE_MS || !this.#wasEntered) return;
    this.#savedMs = nowMs;
    this.#recording?.save();
  }

  /** Resolves once the recording is on disk. A room that nobody entered leaves none, unless it failed. */
  async close(reason: string, failed: boolean): Promise<void> {
    this.#jobs?.close();
    try {
      this.room.close(reason);
    } finally {
      if (this.#wasEntered || failed) await this.#recording?.finish(failed);
    }
  }
}
