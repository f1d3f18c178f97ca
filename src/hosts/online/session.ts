import { TickwrightError } from '../../core/errors/index.ts';
import type { Fields, Inits } from '../../core/schema/index.ts';
import type { Client, Joined, JoinError } from '../../net/connection/index.ts';
import type { ConditionedLink } from '../../net/transport/index.ts';
import type { Connection, Game, PredictedTick } from '../../runtime/game/index.ts';
import type { AssetGroup } from '../../runtime/loading/index.ts';
import type { NewRoom } from '../../sim/authority/index.ts';
import type { ActionValues, Command, Outcome } from '../../sim/input/index.ts';
import type { Simulation } from '../../sim/simulation/index.ts';
import type { JoinOptions, Online, OnlineStats, OnlineStatus } from '../../view/features/index.ts';
import { Heartbeat } from './heartbeat.ts';
import { farewellOf, isFarewell, problemOf, type Problem } from './problems.ts';
import { RoomBundles } from './room-bundles.ts';
import type { HeldSeat, Network, Venue } from './venue.ts';

/** The waits before each try at getting a seat back. The last repeats for as long as the server keeps the seat. */
const BACK_OFF_MS = [0, 250, 500, 1000, 2000];
/** A kept seat that is refused for one of these has lapsed, and its player joins as anyone would. */
const LAPSED = ['token-unknown', 'room-missing', 'room-closed'];
/** A client that has been unable to run ticks for this long says so, before its link has timed out. */
const STALLED_MS = 1000;
/** Beyond the server's own patience: how long links may go on opening with no world coming over them. */
const FRUITLESS_MS = 15_000;

/** One stay in one room, through however many links it takes. */
export class Session implements Online, Connection {
  status: OnlineStatus = 'joining';
  problem: Problem | undefined;
  /** There from the server's answer until the seat is given up or lost. */
  seat: HeldSeat | undefined;
  room: string | undefined;
  readonly leave: () => void;
  readonly #game: Game;
  readonly #venue: Venue;
  readonly #server: string;
  readonly #options: JoinOptions;
  readonly #listeners = new Set<(status: OnlineStatus) => void>();
  readonly #lifetime = new AbortController();
  #heartbeat: Heartbeat | undefined;
  #conditioned: ConditionedLink | undefined;
  #network!: Network;
  #client: Client | undefined;
  #bundles: RoomBundles | undefined;
  #cancelWait: (() => void) | undefined;
  #graceMs = 0;
  /** When it could last run a tick, or waited only for a bundle. */
  #ableAt = 0;
  #redialling = false;
  #hasPlayed = false;

  constructor(game: Game, venue: Venue, server: string, options: JoinOptions, leave: () => void) {
    this.#game = game;
    this.#venue = venue;
    this.#server = server;
    this.#options = options;
    this.leave = leave;
  }

  get player(): number | null {
    return this.#client?.player ?? null;
  }

  get invitation(): string | undefined {
    const { room } = this;
    if (!room) return undefined;
    return (
      this.#venue.invitationTo?.(room) ?? new URL(`?room=${encodeURIComponent(room)}`, this.#server).href
    );
  }

  get stats(): OnlineStats | undefined {
    return this.#client?.stats;
  }

  /** The bundle that the room's world is waiting for. */
  get loading(): AssetGroup | undefined {
    return this.#bundles?.loading;
  }

  get simulation(): Simulation {
    return this.#client!.simulation;
  }

  get playing(): boolean {
    return this.status === 'playing' && this.#client!.playing;
  }

  get alpha(): number {
    return this.#client!.alpha;
  }

  onStatus(listener: (status: OnlineStatus) => void): () => void {
    // A function may be given twice.
    const entry = (status: OnlineStatus): void => listener(status);
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** Resolves once the room's world has arrived, or it has been closed. A refusal rejects. */
  async open(): Promise<void> {
    const settled = new Promise((resolve) => this.onStatus(resolve));
    if (this.#ended) return;
    try {
      this.#network = await this.#venue.network();
      this.#take(await this.#askFirst());
    } catch (error) {
      this.#end('refused', problemOf(error));
    }
    await settled;
    if (this.status !== 'refused') return;
    const { reason, message } = this.problem!;
    throw Object.assign(new TickwrightError('join-refused', message, `The reason is "${reason}".`), {
      reason,
    });
  }

  ticksDue(frameMs: number): number {
    const nowMs = this.#heartbeat!.noteFrame(frameMs);
    const due = this.#client!.ticksDue(nowMs);
    this.#follow(nowMs);
    return due;
  }

  step(actions: ActionValues): PredictedTick {
    return this.#client!.step(actions);
  }

  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args: Inits<F> | undefined,
    reply: (outcome: Outcome<Reason>) => void,
  ): void {
    this.#client!.send(command, args, reply);
  }

  /** Asks the server whether this client's world is what it should be. */
  audit(): ReturnType<Client['audit']> {
    return this.#client!.audit();
  }

  /** Gives up the seat. It is safe at any time. */
  close(): void {
    this.#end('left');
    this.#bundles?.release();
    this.#listeners.clear();
  }

  get #ended(): boolean {
    return this.#lifetime.signal.aborted;
  }

  async #askFirst(): Promise<Joined> {
    const { room, create, spectate = false, credentials } = this.#options;
    const kept = this.#venue.takeSeat?.();
    const isWanted = kept?.server === this.#server && kept.spectate === spectate && !create;
    if (isWanted && (!room || room === kept.room)) {
      try {
        return await this.#ask(kept);
      } catch (error) {
        if (!LAPSED.includes(problemOf(error).reason)) throw error;
      }
    }
    return this.#ask({ room, create: create as NewRoom | undefined, spectate, credentials });
  }

  #ask(request: Omit<Parameters<Network['joinServer']>[2], 'dial'>): Promise<Joined> {
    const { joinServer, dial } = this.#network;
    const { datagrams, iceServers } = this.#venue;
    return joinServer(this.#server, this.#game.project, {
      ...request,
      signal: this.#lifetime.signal,
      dial: (url) => dial(url, { datagrams, iceServers }),
    });
  }

  #take({ welcome, link: bare, room }: Joined): void {
    if (this.#ended) return bare.close();
    const { Client, ConditionedLink, clock } = this.#network;
    const { conditions, log } = this.#venue;
    const heartbeat = (this.#heartbeat ??= new Heartbeat(clock, (nowMs) => this.#pumpUnseen(nowMs)));
    this.room = room.code;
    this.seat = {
      server: this.#server,
      room: room.code,
      token: welcome.token,
      spectate: welcome.player === null,
    };
    this.#graceMs = welcome.graceMs;
    try {
      this.#conditioned =
        conditions && new ConditionedLink(bare, clock, { seed: welcome.token, ...conditions });
      const link = this.#conditioned ?? bare;
      if (this.#client) this.#client.resume(welcome, link, heartbeat.now());
      else {
        const { project, simulation, profiler } = this.#game;
        const { content } = simulation;
        this.#ableAt = heartbeat.now();
        this.#client = new Client(project, welcome, link, heartbeat.now(), { content, profiler, log });
        const library = content.bundles.size > 0 && this.#venue.library?.();
        if (library) this.#bundles = new RoomBundles(this.#client, library, this.#venue.onHeld);
      }
      heartbeat.watch(link);
    } catch (error) {
      bare.close();
      throw error;
    }
  }

  #pumpUnseen(nowMs: number): void {
    try {
      this.#client!.pump(nowMs);
      this.#follow(nowMs);
    } catch (error) {
      this.#end(this.#hasPlayed ? 'lost' : 'refused', problemOf(error));
      if (this.#hasPlayed) this.#venue.onFailure(error);
    }
  }

  #follow(nowMs: number): void {
    const { status, playing, reason = '' } = this.#client!;
    if (this.#ended || this.#redialling) return;
    this.#conditioned?.set(this.#venue.conditions!);
    if (this.#bundles?.follow() || playing) this.#ableAt = nowMs;
    if (status === 'closed' || (status === 'lost' && isFarewell(reason))) this.#giveUp(farewellOf(reason));
    else if (status === 'lost') void this.#reconnect();
    else if (playing) {
      this.#hasPlayed = true;
      this.#setStatus('playing');
    } else if (status === 'joining' && nowMs - this.#ableAt > this.#graceMs + FRUITLESS_MS)
      this.#giveUp({ reason: 'timeout', message: "The room's world has not arrived." });
    else if (this.#hasPlayed && nowMs - this.#ableAt > STALLED_MS) this.#setStatus('reconnecting');
  }

  async #reconnect(): Promise<void> {
    const { clock } = this.#network;
    const deadline = clock.now() + this.#graceMs;
    this.#redialling = true;
    if (this.#hasPlayed) this.#setStatus('reconnecting');
    for (let tries = 0; !this.#ended; tries++) {
      // Spread, so that a server's whole crowd doesn't come back in one instant.
      const waitMs = (BACK_OFF_MS[tries] ?? BACK_OFF_MS.at(-1)!) * (0.5 + Math.random());
      await new Promise<void>((resolve) => (this.#cancelWait = clock.after(waitMs, resolve)));
      try {
        this.#take(await this.#ask(this.seat!));
        break;
      } catch (error) {
        if (!(error as JoinError).retry || clock.now() > deadline) this.#giveUp(problemOf(error));
      }
    }
    this.#redialling = false;
  }

  #giveUp(problem: Problem): void {
    this.#end(this.#hasPlayed ? 'lost' : 'refused', problem);
  }

  #end(status: OnlineStatus, problem?: Problem): void {
    if (this.#ended) return;
    this.#lifetime.abort();
    this.#heartbeat?.stop();
    this.#cancelWait?.();
    this.#client?.close();
    this.seat = undefined;
    this.problem = problem;
    this.#setStatus(status);
  }

  #setStatus(status: OnlineStatus): void {
    if (status === this.status) return;
    this.status = status;
    for (const listener of Array.from(this.#listeners)) listener(status);
  }
}
