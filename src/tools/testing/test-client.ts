import type { EventKind } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { Fields, Frozen, Inits, Values } from '../../core/schema/index.ts';
import {
  Client,
  type ClientStats,
  type ClientStatus,
  type Room,
  type Welcome,
} from '../../net/connection/index.ts';
import { memoryLink, type MemoryLink } from '../../net/transport/index.ts';
import { contentOf, type Project } from '../../runtime/game/index.ts';
import {
  ScriptedActions,
  type ActionName,
  type Actions,
  type ActionSetting,
  type ActionSpec,
  type ActionValues,
  type Command,
  type HoldArguments,
  type Outcome,
} from '../../sim/input/index.ts';
import type { Simulation } from '../../sim/simulation/index.ts';
import { EventLists, TestMachine } from './test-machine.ts';

/** What lies between a client and the server. Whatever is left out is 0. */
export interface NetworkConditions {
  /** The round trip, in ms. */
  readonly latency?: number;
  /** The most that a packet's delay strays either way, in ms. */
  readonly jitter?: number;
  /** The chance, from 0 to 1, that a packet is lost, in each direction. */
  readonly loss?: number;
  /** The chance that one arrives twice. */
  readonly duplication?: number;
  /** The chance that one arrives out of order. */
  readonly reordering?: number;
  /** The share by which the client's clock runs fast, such as 0.03, or if negative, slow. */
  readonly drift?: number;
}

/** How a test's client joins, and the network between it and the server. */
export interface TestClientOptions extends NetworkConditions {
  readonly spectate?: boolean;
  /** It has a frame only in every so many of the match's steps, as a slow device does. The default is 1. */
  readonly frameEvery?: number;
}

/** What a client needs of the match that it is in. */
export interface Venue {
  readonly project: Project;
  readonly room: Room;
  readonly log: Log | undefined;
  readonly nowMs: number;
  /** A new one for each link. */
  nextSeed(): string;
  until(done: () => boolean): unknown;
}

/** A client of a simulated match, which code plays. It runs as the match steps. */
export class TestClient<Spec extends ActionSpec = ActionSpec> extends TestMachine {
  readonly connection: Client;
  readonly simulation: Simulation;
  /** While true it runs no ticks and keeps in touch, as a page in a hidden tab does. */
  hidden = false;
  /** Gives the actions for each tick: by default, what `hold`, `press` and `set` have arranged. */
  input: { sample(): ActionValues };
  #steps = 0;
  readonly #venue: Venue;
  readonly #script: ScriptedActions<Spec>;
  readonly #cancelled = new EventLists();
  #conditions: TestClientOptions;
  #link!: MemoryLink;
  #token: string | undefined;
  /** Its own clock, and the match's when that was last read. */
  #localMs = 0;
  #readMs: number;

  /** @internal */
  constructor(venue: Venue, options: TestClientOptions) {
    super();
    const { project } = venue;
    this.#venue = venue;
    this.#conditions = options;
    this.#readMs = venue.nowMs;
    this.input = this.#script = new ScriptedActions(project.rules.actions as Actions<Spec>);
    this.connection = new Client(project, this.#connect(), this.#link.client, 0, {
      content: contentOf(project),
      log: venue.log,
    });
    this.simulation = this.connection.simulation;
  }

  /** Null for a spectator. */
  get player(): number | null {
    return this.connection.player;
  }

  get status(): ClientStatus {
    return this.connection.status;
  }

  get stats(): ClientStats {
    return this.connection.stats;
  }

  /** Keeps an action at a value until it is released. */
  hold<Name extends keyof Spec & string>(name: Name, ...value: HoldArguments<Spec, Name>): this {
    this.#script.hold(name, ...value);
    return this;
  }

  release(name: keyof Spec & string): this {
    this.#script.release(name);
    return this;
  }

  /** Presses a button for this client's next tick alone. */
  press(name: ActionName<Spec, 'button'>): this {
    this.#script.press(name);
    return this;
  }

  /** Gives an action a value for this client's next tick alone. */
  set<Name extends keyof Spec & string>(name: Name, value: ActionSetting<Spec[Name]['kind']>): this {
    this.#script.set(name, value);
    return this;
  }

  /** Steps the match until the outcome has come back. */
  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args?: Inits<F>,
  ): Outcome<Reason> {
    let outcome: Outcome<Reason> | undefined;
    this.connection.send(command, args, (reply) => (outcome = reply));
    this.#venue.until(() => outcome !== undefined);
    return outcome!;
  }

  /** A list that gains each event of the kind that was predicted, and then didn't happen. */
  listenForCancelled<F extends Fields>(event: EventKind<F>): Frozen<Values<F>>[] {
    return this.#cancelled.open(event);
  }

  /** Changes the conditions that it names. `{ loss: 1 }` is an outage that neither end is told of. */
  setNetwork(changes: NetworkConditions): this {
    this.#conditions = { ...this.#conditions, ...changes };
    const { latency = 0, jitter, loss, duplication, reordering, drift = 0 } = this.#conditions;
    if (!(Math.abs(drift) < 0.05))
      fail('option-invalid', `No client can follow a drift of ${drift}.`, 'Give one between −0.05 and 0.05.');
    this.#link.set({ delay: latency / 2, jitter, loss, duplication, reordering });
    return this;
  }

  /** Breaks its link. The room keeps the seat for its grace period. */
  disconnect(): this {
    this.#link.cut();
    return this;
  }

  /** Takes its seat again over a new link, and steps the match until it is playing. */
  reconnect(): this {
    this.connection.resume(this.#connect(), this.#link.client, this.#localMs);
    this.#venue.until(() => this.status !== 'joining');
    return this;
  }

  /** Gives up its seat. */
  leave(): this {
    this.connection.close();
    return this;
  }

  /** @internal Brings its link up to the match's time. */
  deliver(): void {
    this.#link.advance(this.#venue.nowMs);
  }

  /** @internal */
  frame(): void {
    const { connection } = this;
    this.deliver();
    if (this.#steps++ % (this.#conditions.frameEvery ?? 1) > 0) return;
    this.#localMs += (this.#venue.nowMs - this.#readMs) * (1 + (this.#conditions.drift ?? 0));
    this.#readMs = this.#venue.nowMs;
    if (this.hidden) return connection.pump(this.#localMs);
    for (let due = connection.ticksDue(this.#localMs); due > 0 && connection.playing; due--) {
      const { events, cancelled } = connection.step(this.input.sample());
      this.heard.add(events);
      this.#cancelled.add(cancelled);
    }
  }

  #connect(): Welcome {
    const { room, nowMs } = this.#venue;
    const { compatibility } = room;
    const answer = room.reserve(
      { compatibility, token: this.#token, spectate: this.#conditions.spectate },
      nowMs,
    );
    if (!answer.ok) return fail('join-refused', answer.message, `The reason is "${answer.reason}".`);
    this.#token = answer.welcome.token;
    this.#link = memoryLink({ seed: this.#venue.nextSeed() });
    this.setNetwork({}).deliver();
    room.attach(answer.seat, this.#link.server);
    return answer.welcome;
  }
}
