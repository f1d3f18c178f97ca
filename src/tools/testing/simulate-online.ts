import { checkOptions, fail } from '../../core/errors/index.ts';
import type { Fields, Inits } from '../../core/schema/index.ts';
import { Room, type AuditResult, type RoomOptions, type RoomStats } from '../../net/connection/index.ts';
import { contentOf, type Project } from '../../runtime/game/index.ts';
import type { ActionSpec } from '../../sim/input/index.ts';
import type { Replay } from '../../sim/replay/index.ts';
import type { Rules, Simulation } from '../../sim/simulation/index.ts';
import { stepUntil } from './shorthands.ts';
import { projectOf, type TestAsset } from './simulate.ts';
import { TestClient, type NetworkConditions, type TestClientOptions } from './test-client.ts';
import { TestMachine } from './test-machine.ts';

/** How many differences an error lists. */
const MOST_LISTED = 5;
const CLIENT_OPTIONS = [
  'latency',
  'jitter',
  'loss',
  'duplication',
  'reordering',
  'drift',
  'spectate',
  'frameEvery',
];
const ROOM_OPTIONS = [
  'seats',
  'spectators',
  'graceMs',
  'commandsPerSecond',
  'serverCommands',
  'record',
  'log',
] as const;
const OPTIONS = ['clients', 'seed', 'setup', 'assets', ...CLIENT_OPTIONS, ...ROOM_OPTIONS];

/** For `simulateOnline`. */
export interface SimulateOnlineOptions<Setup extends Fields = Fields>
  extends NetworkConditions, Pick<RoomOptions, (typeof ROOM_OPTIONS)[number]> {
  /** How many join at the start, or each one's own conditions. The default is 2. */
  readonly clients?: number | readonly TestClientOptions[];
  /** Of the game, and of what the network loses and delays. The default is 0. */
  readonly seed?: number | string;
  readonly setup?: Inits<Setup>;
  readonly assets?: readonly TestAsset[];
}

/** The server of a simulated match. A test may change its `world` between ticks, to set a scene. */
export class TestServer extends TestMachine {
  readonly room: Room;
  readonly simulation: Simulation;

  /** @internal */
  constructor(room: Room) {
    super();
    this.room = room;
    this.simulation = room.simulation;
  }

  get stats(): RoomStats {
    return this.room.stats;
  }

  /** What has been recorded so far. */
  recording(): Replay {
    return (
      this.room.recorder?.replay() ??
      fail('recording-missing', 'Nothing is being recorded.', 'Pass `record: true`.')
    );
  }

  /** @internal */
  run(nowMs: number): void {
    this.heard.add(this.room.tick(nowMs)?.events ?? []);
  }
}

/** A server and its clients in one process, joined by imperfect links, on virtual time. */
export class TestMatch<Spec extends ActionSpec = ActionSpec> {
  readonly project: Project;
  readonly server: TestServer;
  /** In the order in which they joined. */
  readonly clients: TestClient<Spec>[] = [];
  /** The virtual time, in ms. */
  nowMs = 0;
  readonly #options: SimulateOnlineOptions;
  #steps = 0;
  #links = 0;

  /** @internal */
  constructor(project: Project, options: SimulateOnlineOptions) {
    checkOptions('option-invalid', 'simulateOnline()', options, OPTIONS);
    const { seed = 0, clients = 2 } = options;
    let secrets = 0;
    this.project = project;
    this.#options = options;
    const secret = (): string => `token-${secrets++}`;
    this.server = new TestServer(
      new Room(project, { ...options, seed, secret, content: contentOf(project) }),
    );
    if (typeof clients === 'number' && !(Number.isInteger(clients) && clients >= 0))
      fail('option-invalid', `There can't be ${clients} clients.`, 'Give a whole number, or a list.');
    this.#admit(typeof clients === 'number' ? Array.from({ length: clients }, () => ({})) : clients);
  }

  /** @internal */
  get room(): Room {
    return this.server.room;
  }

  /** @internal */
  get log(): RoomOptions['log'] {
    return this.#options.log;
  }

  /** Adds a client, and steps until it is playing. What it leaves out of its conditions is the match's. */
  join(options: TestClientOptions = {}): TestClient<Spec> {
    this.#admit([options]);
    return this.clients.at(-1)!;
  }

  /** Each step is a frame of every client, and then a tick of the server. */
  step(ticks = 1): this {
    if (!Number.isSafeInteger(ticks) || ticks < 0)
      fail('option-invalid', `A match can't run ${String(ticks)} ticks.`, 'Give a whole number, 0 or more.');
    const periodMs = 1000 / this.project.tickRate;
    for (let left = ticks; left > 0; left--) {
      this.nowMs = (this.#steps + 0.5) * periodMs;
      for (const client of this.clients) client.frame();
      this.nowMs = ++this.#steps * periodMs;
      for (const client of this.clients) client.deliver();
      this.server.run(this.nowMs);
    }
    return this;
  }

  /** Steps until `done`, which is asked before each step. It fails after `limit` steps. */
  until(done: () => boolean, limit = 10_000): this {
    stepUntil(this, done, limit);
    return this;
  }

  /**
   * Steps until what is under way has reached the server and come back to every screen. Then it audits each playing
   * client, and fails if one hasn't converged on the server.
   */
  settle(): this {
    const playing = this.clients.filter(({ status }) => status === 'playing');
    const delayMs = Math.max(0, ...playing.map(({ stats }) => stats.behindMs + stats.roundTripMs));
    this.step(Math.ceil(((delayMs + 500) / 1000) * this.project.tickRate));
    const results = new Map<TestClient<Spec>, AuditResult>();
    for (const client of playing) void client.connection.audit((result) => results.set(client, result));
    this.until(() => results.size === playing.length);
    for (const [client, { converged, differences }] of results) {
      if (converged) continue;
      const problem = `Client ${this.clients.indexOf(client)} has not converged. ${differences.slice(0, MOST_LISTED).join(' ')}`;
      fail('match-diverged', problem, 'If much is moving, raise bytesPerSecond or let it come to rest.');
    }
    return this;
  }

  /** @internal */
  nextSeed(): string {
    return `${this.#options.seed ?? 0} ${this.#links++}`;
  }

  #admit(clients: readonly TestClientOptions[]): void {
    for (const own of clients) checkOptions('option-invalid', 'A client', own, CLIENT_OPTIONS);
    for (const own of clients) this.clients.push(new TestClient<Spec>(this, { ...this.#options, ...own }));
    this.until(() => this.clients.every(({ status }) => status !== 'joining'));
  }
}

/** Starts a project, or bare rules, as a match on a simulated network. It steps until every client is playing. */
export async function simulateOnline<Spec extends ActionSpec, Setup extends Fields>(
  game: Project<Rules<Spec, Setup>> | Rules<Spec, Setup>,
  options: SimulateOnlineOptions<NoInfer<Setup>> = {},
): Promise<TestMatch<Spec>> {
  return new TestMatch<Spec>(projectOf(game, options.assets), options);
}
