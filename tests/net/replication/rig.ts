import { Random } from '../../../src/core/math/index.ts';
import { Replica, Replicator } from '../../../src/net/replication/index.ts';
import { BitReader, BitWriter } from '../../../src/net/wire/index.ts';
import { ClientSimulation } from '../../../src/sim/online/index.ts';
import { Content, originOf, Simulation, type Rules } from '../../../src/sim/simulation/index.ts';
import { projectOf, type TestAsset } from '../../../src/tools/testing/simulate.ts';
import type { Entity } from '../../../src/core/schema/index.ts';
import type { Tick } from '../../../src/sim/schedule/index.ts';

export interface Conditions {
  /** In ticks, each way. */
  delay: number;
  jitter: number;
  loss: number;
  duplication: number;
  /** How far behind the server the client shows. */
  behind: number;
}

const PERFECT: Conditions = { delay: 0, jitter: 0, loss: 0, duplication: 0, behind: 0 };

/** One client, joined to a rig by nothing but a queue of packets and acknowledgements. */
export class Viewer {
  readonly simulation: ClientSimulation;
  readonly replica: Replica;
  readonly conditions: Conditions;
  feed: ReturnType<Replicator['open']>;
  /** Everything that the server has sent it. */
  readonly packets: Uint8Array[] = [];
  readonly messages: Uint8Array[] = [];
  isShowing = true;
  readonly #rig: Rig;
  readonly #player: number | null;
  readonly #random: Random;
  #queue: { at: number; run(): void }[] = [];
  #nextId = 0;

  constructor(rig: Rig, player: number | null, conditions: Partial<Conditions>, seed: number) {
    this.#rig = rig;
    this.#player = player;
    this.#random = new Random(seed);
    this.conditions = { ...PERFECT, ...conditions };
    this.simulation = new ClientSimulation(rig.simulation.rules, {
      player,
      publicSeed: '',
      content: rig.content(),
    });
    this.replica = new Replica(this.simulation);
    this.feed = this.#open();
  }

  get world() {
    return this.simulation.world;
  }

  get bytes(): number {
    return [...this.packets, ...this.messages].reduce((sum, { length }) => sum + length, 0);
  }

  /** The client's handle for one of the server's. */
  local(entity: Entity): Entity {
    return this.replica.entityOf(entity)!;
  }

  reconnect(): void {
    this.feed.close();
    this.#queue = [];
    this.replica.restart();
    this.feed = this.#open();
  }

  send(): void {
    const { feed, conditions } = this;
    for (let more = true; more;) {
      const id = this.#nextId++;
      const writer = new BitWriter(1150);
      more = feed.write(writer, id);
      const bytes = writer.finish().slice();
      this.packets.push(bytes);
      const arrive = () => this.replica.read(new BitReader(bytes)) && this.#carry(() => feed.acked(id));
      this.#carry(arrive);
      if (this.#random.next() < conditions.duplication) this.#carry(arrive);
    }
  }

  receive(): void {
    const { tick } = this.#rig.simulation;
    for (let at; (at = this.#queue.findIndex((item) => item.at <= tick)) >= 0;)
      this.#queue.splice(at, 1)[0]!.run();
    if (this.isShowing) this.replica.show(tick - this.conditions.behind);
  }

  #open() {
    return this.#rig.replicator.open(this.#player, {
      sendReliable: (sent) => {
        const bytes = sent.slice();
        this.messages.push(bytes);
        this.#queue.push({
          at: this.#rig.simulation.tick + 2 * this.conditions.delay,
          run: () => this.replica.receive(bytes),
        });
      },
    });
  }

  #carry(run: () => void): void {
    const { delay, jitter, loss } = this.conditions;
    const at = this.#rig.simulation.tick + delay + Math.floor(this.#random.next() * (jitter + 1));
    if (this.#random.next() >= loss) this.#queue.push({ at, run });
  }
}

/** A server and its clients, with no transport, inputs or prediction. */
export class Rig {
  readonly simulation: Simulation;
  readonly replicator: Replicator;
  readonly viewers: Viewer[] = [];
  readonly content: () => Content;
  /** The ticks between captures. */
  every = 1;

  constructor(rules: Rules, assets?: readonly TestAsset[]) {
    const project = projectOf(rules, assets);
    this.content = () => new Content({ ...project, data: { ...project.data } });
    this.simulation = new Simulation(rules, originOf(rules, { players: [] }), { content: this.content() });
    this.replicator = new Replicator(this.simulation);
  }

  /** For a test to change between ticks. */
  get world() {
    return this.simulation.world as Simulation['world'] & Tick;
  }

  join(player: number | null, conditions: Partial<Conditions> = {}, seed = 1): Viewer {
    const viewer = new Viewer(this, player, conditions, seed);
    this.viewers.push(viewer);
    return viewer;
  }

  step(ticks = 1, before?: (tick: number) => void): this {
    for (let left = ticks; left > 0; left--) {
      if (before) this.world.transact(() => before(this.simulation.tick + 1));
      this.simulation.step();
      if (this.simulation.tick % this.every === 0) {
        this.replicator.capture();
        for (const viewer of this.viewers) viewer.send();
      }
      for (const viewer of this.viewers) viewer.receive();
    }
    return this;
  }

  /** The bytes that a viewer is sent over some ticks, beyond those of empty packets. */
  cost(viewer: Viewer, ticks: number, before?: (tick: number) => void): number {
    const { bytes, packets } = viewer;
    const count = packets.length;
    this.step(ticks, before);
    return viewer.bytes - bytes - EMPTY_BYTES * (packets.length - count);
  }
}

const EMPTY_BYTES = 3;
