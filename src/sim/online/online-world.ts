import type { AssetHandle } from '../../core/assets/index.ts';
import {
  resource,
  type Addition,
  type EachArguments,
  type EventKind,
  type Kind,
  type Term,
} from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Random } from '../../core/math/index.ts';
import {
  holdsEntities,
  EntitySchema,
  integer,
  list,
  map,
  string,
  type Bag,
  type Entity,
} from '../../core/schema/index.ts';
import { Fixture, holderOf, Owner, ownerOf, SpawnKey } from '../authority/index.ts';
import { animate } from '../animation/index.ts';
import { Authored, Inner } from '../scene/index.ts';
import type { System, Tick } from '../schedule/index.ts';
import { Streams, TickWorld, type EmittedEvent } from '../simulation/index.ts';
import { runTimers, Tween } from '../timers/index.ts';
import { Act, identityOf, mix, mixText, publicSeedOf } from './act.ts';
import { markFixtures } from './fixtures.ts';
import { giveKeys } from './keys.ts';
import { keepPoses } from './rewind.ts';
import { withCursor, type Cursor } from './visits.ts';

/** By predicted system, the player and the key of each event that waits for it. An event of nobody's has −1. */
export const Causes = /* @__PURE__ */ (() =>
  resource('$Causes', { waiting: map(string(), list(integer())) }))();

/** A running query. What it last resolved outlasts that entity, which its callback may despawn. */
interface Visit extends Cursor {
  resolved: Entity | null;
  act: Act | undefined;
}

/** The world of a game that can be played online. It knows for which player the rules are acting. */
export class OnlineWorld extends TickWorld {
  /** The system that is running, if it is one. */
  protected system: System | undefined;
  /** Whether clients run what is running now. */
  protected shared = false;
  readonly #visits: Visit[] = [];
  /** The act that led to the event being handled. */
  #cause: Act | undefined;
  /** The running system's, by key. */
  readonly #acts = new Map<number, Act>();
  readonly #replicated: ReadonlySet<Kind>;
  /** The predicted systems that handle events. */
  readonly #hearers = this.rules.systems.filter(({ predicted, reader }) => predicted && reader);
  /** The events that are for an owner, but can name no entity to say whose. */
  readonly #unaddressed = this.rules.online!.events.flatMap(({ kind, to }) =>
    to === 'owner' && !holdsEntities(kind.schema) ? kind : [],
  );
  /** A prefab's parts are being spawned. */
  #nested = false;

  constructor(...args: ConstructorParameters<typeof TickWorld>) {
    super(...args);
    this.#replicated = new Set(this.rules.online!.state.map(({ kind }) => kind));
    const spawn = this.spawn.bind(this) as (...parts: (AssetHandle | Addition)[]) => Entity;
    this.spawn = ((...parts: Addition[]) => this.#spawn(spawn, parts)) as Tick['spawn'];
  }

  /** The player whose entity is being visited, or whose event is being handled. */
  get actor(): number | undefined {
    return this.#acting()?.player;
  }

  protected get isInQuery(): boolean {
    return this.#visits.length > 0;
  }

  override get random(): Random {
    return this.#isForeseen() && this.#acting() ? this.stream('') : super.random;
  }

  override stream(name: string): Random {
    const act = this.#isForeseen() && this.#acting();
    return act ? act.stream(publicSeedOf(this.get(Streams).seed), this.number, name) : super.stream(name);
  }

  override input<Input>(actions: { read(values: never): Input }, player = this.actor): Input {
    return super.input(actions, player);
  }

  override each<const T extends readonly Term[]>(terms: T, visit: (...args: EachArguments<T>) => void): void {
    this.#follow(terms, visit, undefined);
  }

  override eachWith(context: object, terms: readonly Term[], visit: (...args: never) => void): void {
    this.#follow(terms, visit, context);
  }

  override despawn(entity: Entity): void {
    this.#acting();
    this.discard(entity);
  }

  override deliver(kind: EventKind, data: object): void {
    if (!this.shared && this.#unaddressed.includes(kind))
      fail(
        'event-unaddressed',
        `${kind.name} goes to an owner, but it names no entity and no predicted system sent it, so nobody would hear it.`,
        'Give it an entity() field, and name something that the player owns.',
      );
    super.deliver(kind, data);
    const act = this.#isForeseen() ? (this.#acting() ?? this.#actOfNamed(kind, data as Bag)) : undefined;
    const key = act?.next(kind.name) ?? 0;
    if (act) Object.assign(this.emitted.at(-1)!, { player: act.player, key } satisfies Partial<EmittedEvent>);
    for (const { name, reader } of this.#hearers) {
      if (reader!.event !== kind) continue;
      const { waiting } = this.write(Causes);
      if (!waiting.has(name)) waiting.set(name, []);
      waiting.get(name)!.push(act?.player ?? -1, key);
    }
  }

  override visit(system: System): void {
    this.system = system;
    this.shared = system.predicted === true || system.run === animate.run;
    try {
      if (system.predicted && system.reader) this.#handleEvents(system);
      else super.visit(system);
    } finally {
      this.system = this.#cause = undefined;
      this.shared = false;
      this.#acts.clear();
    }
  }

  override finish(): void {
    super.finish();
    this.transact(() => this.conclude());
  }

  /** Ends a tick. */
  protected conclude(): void {
    giveKeys(this);
    if (this.#replicated.has(Fixture)) markFixtures(this);
    keepPoses(this);
  }

  protected discard(entity: Entity): void {
    super.despawn(entity);
  }

  /** Hears of each spawn but a prefab's parts. `keyed` tells one that the owner's client makes too. */
  protected spawned(_entity: Entity, _keyed: boolean): void {}

  /** The terms that a loop is to run over, or undefined if it is not to run. */
  protected narrow(terms: readonly Term[]): readonly Term[] | undefined {
    return terms;
  }

  #follow(terms: readonly Term[], visit: (...args: never) => void, context: object | undefined): void {
    if (!this.system) return super.eachWith(context!, terms, visit);
    const { shared } = this;
    const cursor: Visit = { entity: null, resolved: null, act: undefined };
    // Clients run the timers that they are told of, so the others keep the server's secret draws.
    if (this.system.run === runTimers.run && this.#visits.length === 0)
      this.shared ||= this.#replicated.has((terms[0] as { component: Kind }).component);
    const narrowed = this.narrow(terms);
    this.#visits.push(cursor);
    try {
      if (narrowed) super.eachWith(context!, narrowed, withCursor(visit, cursor));
    } finally {
      this.#visits.pop();
      this.shared = shared;
    }
  }

  #handleEvents({ name, run, reader }: System): void {
    const causes = this.get(Causes).waiting.get(name);
    if (causes) this.write(Causes).waiting.delete(name);
    this.take(reader!).forEach((event, i) => {
      const player = causes?.[2 * i] ?? -1;
      this.#cause = player < 0 ? undefined : this.#actOf(player, causes![2 * i + 1]!);
      (run as (tick: Tick, event: object) => void)(this, event);
    });
  }

  /** Whether a client may be running this too. None runs a timer of nobody's, whomever its `run` goes on to visit. */
  #isForeseen(): boolean {
    if (!this.shared) return false;
    if (this.system!.run !== runTimers.run || this.#visits.length === 0) return true;
    this.#acting();
    return this.#visits[0]!.act !== undefined;
  }

  /** The outermost owned thing decides, so that a loop over a blast's victims is still the thrower's act. */
  #acting(): Act | undefined {
    if (this.#cause) return this.#cause;
    for (const visit of this.#visits) {
      if (visit.resolved !== visit.entity) visit.act = this.#actFor((visit.resolved = visit.entity));
      if (visit.act) return visit.act;
    }
    return undefined;
  }

  #actFor(entity: Entity | null): Act | undefined {
    const holder = holderOf(this, entity);
    if (holder === null) return undefined;
    return this.#actOf(this.get(holder, Owner).player, identityOf(this, entity!, holder));
  }

  #actOf(player: number, identity: number): Act {
    const key = mixText(mix(player, identity), this.system!.name);
    let act = this.#acts.get(key);
    if (!act) this.#acts.set(key, (act = new Act(player, key)));
    return act;
  }

  /** A contact's sides are in slot order, which differs between machines. So it goes to the newer, such as a bullet. */
  #actOfNamed({ schema }: EventKind, data: Bag): Act | undefined {
    let newest: Entity | null = null;
    let latest = -Infinity;
    for (const name of schema.names) {
      const holder =
        schema.fields[name] instanceof EntitySchema ? holderOf(this, data[name] as Entity) : null;
      if (holder === null) continue;
      const { tick, player } = this.find(holder, SpawnKey) ?? { tick: this.number, player: 0 };
      const rank = tick * 1024 - player;
      if (rank > latest) [newest, latest] = [holder, rank];
    }
    return this.#actFor(newest);
  }

  #spawn(spawn: (...parts: Addition[]) => Entity, parts: Addition[]): Entity {
    const first = parts[0]?.component;
    if (this.#nested || first === Inner || first === Authored) return spawn(...parts);
    let entity: Entity;
    this.#nested = true;
    try {
      entity = spawn(...parts);
    } finally {
      this.#nested = false;
    }
    const given = this.find(entity, Owner)?.player;
    // With nobody acting, as in a loop over the players, a spawn that names its owner can still be predicted.
    const act = this.#isForeseen()
      ? (this.#acting() ?? (given === undefined ? undefined : this.#actOf(given, 0)))
      : undefined;
    // A tween is an entity, and goes with what it moves.
    const player = first === Tween ? ownerOf(this, this.get(entity, Tween).target) : (act?.player ?? null);
    if (player !== null && given === undefined) this.add(entity, Owner({ player }));
    const keyed = act !== undefined && this.find(entity, Owner)?.player === act.player;
    if (keyed) this.add(entity, SpawnKey({ player: act.player, tick: this.number, ordinal: act.next('') }));
    this.spawned(entity, keyed);
    return entity;
  }
}
