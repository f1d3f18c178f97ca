import { format } from 'node:util';
import { matchMaker } from '@colyseus/core';
import { setLogger } from '@colyseus/core/Logger';
import { fail, messageOf } from '../../../core/errors/index.ts';
import { JoinError, type Admission } from '../../../net/connection/index.ts';
import type { Project } from '../../../runtime/game/index.ts';
import type { NewRoom, RoomInfo } from '../../../sim/authority/index.ts';
import { within } from '../deadline.ts';
import type { Placement, SeatRequest } from '../placement.ts';
import { draining, roomMissing, type Rooms } from '../rooms.ts';
import type { Settings } from '../settings.ts';
import { Redis } from './redis.ts';
import { refusalIn, standInFor, type Order, type StandIn } from './stand-in.ts';

const CHANNELS = 'tickwright:';
/** How long shutting down waits for Redis. */
const PARTING_MS = 2000;

/** Asks Colyseus's matchmaker where a room is to open, and where one is. */
export class ColyseusPlacement implements Placement {
  secret: string;
  readonly #redis: Redis;
  readonly #rooms: Rooms;
  readonly #settings: Settings;
  /** Processes of another game, or of another version, share no rooms with this one. */
  readonly #roomType: string;
  /** Requests that come together share one reading. */
  #listing: Promise<RoomInfo[]> | undefined;
  #shutdown: Promise<unknown> | undefined;

  private constructor(redis: Redis, rooms: Rooms, { id, fingerprint }: Project, settings: Settings) {
    this.secret = settings.secret;
    this.#redis = redis;
    this.#rooms = rooms;
    this.#settings = settings;
    this.#roomType = `${id}@${fingerprint}`;
  }

  static async open(address: string, rooms: Rooms, project: Project, settings: Settings): Promise<Placement> {
    if (matchMaker.processId)
      fail(
        'colyseus-taken',
        "This process has used Colyseus's matchmaker already.",
        'Run each server in its own.',
      );
    const log = settings.log.child('colyseus');
    const writer =
      (level: 'debug' | 'warn' | 'error') =>
      (...parts: unknown[]) =>
        log[level](format(...parts));
    const debug = writer('debug');
    setLogger({ trace: debug, debug, info: debug, warn: writer('warn'), error: writer('error') });
    const redis = new Redis(address, log);
    const placement = new ColyseusPlacement(redis, rooms, project, settings);
    await within(settings.limits.waitSeconds * 1000, placement.#start(), () => {
      redis.hangUp();
      return fail(
        'redis-unreachable',
        `Redis at ${redis.place} doesn't answer.`,
        'Start it, or correct its address.',
      );
    });
    return placement;
  }

  async list(): Promise<RoomInfo[]> {
    this.#checkRedis();
    return this.#inTime((this.#listing ??= this.#list().finally(() => (this.#listing = undefined))));
  }

  async open(order: NewRoom, caller?: string): Promise<RoomInfo> {
    if (this.#rooms.isDraining) throw draining();
    this.#checkRedis();
    const creating = matchMaker.createRoom(this.#roomType, { order, caller } satisfies Order);
    const { metadata } = await this.#inTime(creating).catch((thrown: unknown) => {
      throw refusalIn(messageOf(thrown)) ?? thrown;
    });
    return metadata as RoomInfo;
  }

  async seat(code: string, request: SeatRequest): Promise<Admission> {
    // A room of this process needs no Redis, so its players can come back during an outage.
    const local = matchMaker.getLocalRoomById(code) as StandIn | undefined;
    if (!local) this.#checkRedis();
    const answer = local?.seat(request) ?? (await this.#inTime(this.#seatElsewhere(code, request)));
    if (typeof answer === 'string') throw refusalIn(answer);
    return answer;
  }

  async withdraw(): Promise<void> {
    this.#shutdown = matchMaker.gracefullyShutdown();
    await within(PARTING_MS, this.#redis.unsubscribe(this.#channelOf(matchMaker.processId)), () => {});
  }

  async disconnect(): Promise<void> {
    await within(PARTING_MS, this.#shutdown, () => {});
    await this.#redis.part(PARTING_MS);
  }

  async #start(): Promise<void> {
    const { publicUrl, secret, log } = this.#settings;
    this.secret = await this.#redis.agreeOn(secret);
    await matchMaker.setup(this.#redis, this.#redis.driver, publicUrl, () => this.#leastBusy());
    matchMaker.defineRoomType(this.#roomType, standInFor(this.#rooms, publicUrl!));
    await matchMaker.accept();
    await matchMaker.stats.persist(true);
    await this.#redis.subscribe(this.#channelOf(matchMaker.processId), () => {});
    this.#redis.onReturn(() => this.#restore().catch((error: unknown) => log.warn(messageOf(error))));
  }

  /** Redis may have started again with nothing. */
  async #restore(): Promise<void> {
    await this.#redis.agreeOn(this.secret);
    await matchMaker.stats.persist(true);
    await matchMaker.restoreMissingRoomCaches();
  }

  /** A process listens on this while it takes players. Redis drops it with the connection, so a death shows at once. */
  #channelOf(processId: string): string {
    return `${CHANNELS}${this.#roomType}:${processId}`;
  }

  async #openAmong<Item extends { processId: string }>(asked: Promise<Item[]> | Item[]): Promise<Item[]> {
    const [items, channels] = await Promise.all([asked, this.#redis.channels(`${CHANNELS}*`)]);
    const open = new Set(channels);
    return items.filter(({ processId }) => open.has(this.#channelOf(processId)));
  }

  /** It counts the rooms that are listed. Colyseus's own counts are up to a second old, so a rush would go to one. */
  async #leastBusy(): Promise<string> {
    const [processes, listed] = await Promise.all([
      this.#openAmong(matchMaker.stats.fetchAll()),
      matchMaker.query({ name: this.#roomType }),
    ]);
    const counts = processes.map(
      ({ processId }) => listed.filter((room) => room.processId === processId).length,
    );
    return processes[counts.indexOf(Math.min(...counts))]?.processId ?? matchMaker.processId;
  }

  async #list(): Promise<RoomInfo[]> {
    const listed = await this.#openAmong(matchMaker.query({ name: this.#roomType, private: false }));
    return listed.map(({ metadata }) => metadata as RoomInfo);
  }

  async #seatElsewhere(code: string, request: SeatRequest): Promise<Admission | string> {
    const listed = await matchMaker.driver.findOne({ roomId: code });
    // A room of another version is asked too, and refuses with the reason.
    if (listed?.name.split('@')[0] !== this.#roomType.split('@')[0]) throw roomMissing();
    try {
      return (await matchMaker.remoteRoomCall<StandIn>(code, 'seat', [request])) as Admission | string;
    } catch {
      // If the process is dead, this also clears its rooms away.
      const isAlive = await matchMaker.healthCheckProcessId(listed.processId);
      throw isAlive
        ? new JoinError('server-error', "The room's server didn't answer in time.")
        : roomMissing();
    }
  }

  #checkRedis(): void {
    if (!this.#redis.isUp) throw matchmakerDown();
  }

  #inTime<Result>(work: Promise<Result>): Promise<Result> {
    return within(this.#settings.limits.waitSeconds * 1000, work, () => {
      throw matchmakerDown();
    });
  }
}

function matchmakerDown(): JoinError {
  return new JoinError('server-error', "The server can't reach its matchmaker.");
}
