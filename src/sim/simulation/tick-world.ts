import { DEVELOPMENT, USES_DERIVED, USES_ONLINE } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { resource, World, type Addition, type EventKind, type WorldOptions } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { Random } from '../../core/math/index.ts';
import { blob, integer, list, map, number, string } from '../../core/schema/index.ts';
import type { System, Tick } from '../schedule/index.ts';
import type { Content } from './content.ts';
import type { Rules } from './rules.ts';
import type { TickInput } from './tick-input.ts';

// The simulation's own state lies in resources, so that snapshots, hashes and diffs cover it like any other.
export const Clock = resource('$Clock', { tick: number(), players: list(integer()), paused: list(string()) });
export const Streams = resource('$Streams', { seed: string(), states: map(string(), blob(Uint32Array)) });
/** A bundle is loaded from one tick, and up to but not at another if it has one. So no tick has to update it. */
export const Bundles = resource('$Bundles', {
  from: map(string(), number()),
  until: map(string(), number()),
});

export interface EmittedEvent {
  readonly kind: EventKind;
  readonly data: object;
  /** Set for one that this player's client predicts. It has the same tick, kind and key there. */
  readonly player?: number;
  readonly key?: number;
}

/** The world as rules get it. Being the world itself, it adds no step to their calls. */
export class TickWorld extends World implements Tick {
  readonly dt: number;
  /** What this tick has emitted so far. */
  emitted: EmittedEvent[] = [];
  declare spawn: Tick['spawn'];
  declare viewDelays: TickInput['viewDelays'];
  readonly rules: Rules;
  readonly #content: Content;
  readonly #tickRate: number;
  #number = 0;
  #actions: TickInput['actions'];
  readonly #inputs: unknown[] = [];
  /** The streams drawn from in this tick, which are ahead of their stored states. */
  readonly #streams = new Map<string, Random>();
  #main: Random | undefined;

  constructor(rules: Rules, tickRate: number, content: Content, options: WorldOptions) {
    super(options);
    this.rules = rules;
    this.findKind = rules.findKind;
    this.#tickRate = tickRate;
    this.dt = 1 / tickRate;
    for (const { reader } of rules.systems) if (reader) this.listen(reader);
    this.#content = content;
    const { spawnPrefab } = content.source;
    // Not an override, which would slow the spawning of games that have no prefabs.
    if (spawnPrefab) {
      this.spawn = (...parts: (AssetHandle | Addition)[]) =>
        (parts[0] as AssetHandle | undefined)?.kind
          ? spawnPrefab(this, ...(parts as [AssetHandle, ...Addition[]]))
          : super.spawn(...(parts as Addition[]));
    }
  }

  get number(): number {
    if (USES_DERIVED && this.storage.checks) this.#noteNumberRead();
    return this.#number;
  }

  get time(): number {
    return this.number / this.#tickRate;
  }

  get players(): readonly number[] {
    return this.get(Clock).players.slice();
  }

  get random(): Random {
    return (this.#main ??= this.stream(''));
  }

  stream(name: string): Random {
    let random = this.#streams.get(name);
    if (!random) {
      const { seed, states } = this.get(Streams);
      this.#streams.set(name, (random = new Random(seed, name)));
      if (states.has(name)) random.state.set(states.get(name)!);
    }
    return random;
  }

  input<Input>(actions: { read(values: never): Input }, player = 0): Input {
    const own = this.rules.actions;
    if (actions !== (own as object)) {
      fail('actions-unknown', "These actions are not the game's.", 'Pass them to rules({ actions }).');
    }
    this.#inputs[player] ??= own.read(
      (this.get(Clock).players.includes(player) && this.#actions?.[player]) || own.idle,
    );
    return this.#inputs[player] as Input;
  }

  isPaused(group: string): boolean {
    const { groups } = this.rules;
    if (!groups.includes(group))
      fail(
        'group-unknown',
        `No system is in a group "${group}".`,
        groups.length > 0 ? suggest(group, groups) : 'Make one with group(name, systems).',
      );
    return this.get(Clock).paused.includes(group);
  }

  pause(group: string): void {
    if (!this.isPaused(group)) this.write(Clock).paused.push(group);
  }

  resume(group: string): void {
    if (this.isPaused(group))
      this.write(Clock).paused = this.get(Clock).paused.filter((name) => name !== group);
  }

  read<Data>(asset: AssetHandle): Data {
    const content = this.#content;
    const { bundle } = content.entryOf(asset);
    if (
      bundle &&
      !this.#holds(bundle, this.number) &&
      !this.bundlesAt(this.number).some((name) => content.bundles.get(name)?.has(asset.name))
    ) {
      const problem = `The ${asset.kind} "${asset.name}" is in the bundle "${bundle}", which is not loaded.`;
      fail('bundle-not-loaded', problem, 'Call tick.load() in an earlier tick.');
    }
    const data = content.read(asset);
    if (DEVELOPMENT && this.storage.checks) this.#noteContentRead(asset, data);
    return data as Data;
  }

  #noteNumberRead(): void {
    const number = this.#number;
    this.storage.checks!.set(Clock, () => this.#number === number);
  }

  /** Content changes only when it is edited under a running game. An edit may remove the asset, so the manifest is compared first. */
  #noteContentRead(asset: AssetHandle, data: unknown): void {
    const content = this.#content;
    const { manifest } = content.source;
    this.storage.checks!.set(
      asset,
      () => content.source.manifest === manifest && content.read(asset) === data,
    );
  }

  isLoaded(bundle: string): boolean {
    this.#content.bundle(bundle);
    return this.#holds(bundle, this.number);
  }

  load(bundle: string, atTick = this.number + 1): void {
    if (!Number.isSafeInteger(atTick) || atTick <= this.number)
      fail('option-invalid', `"${bundle}" can't be loaded at tick ${atTick}.`, 'Give a later tick.');
    const wanted = this.isLoaded(bundle) || this.#holds(bundle, Infinity);
    const { from, until } = this.write(Bundles);
    from.set(bundle, wanted ? Math.min(from.get(bundle)!, atTick) : atTick);
    until.delete(bundle);
  }

  unload(bundle: string): void {
    if (this.isLoaded(bundle)) this.write(Bundles).until.set(bundle, this.number + 1);
    else for (const ticks of [this.write(Bundles).from, this.write(Bundles).until]) ticks.delete(bundle);
  }

  /** Those that are loaded at a tick, as things stand. At `Infinity`, all that have been asked for. */
  bundlesAt(tick: number): string[] {
    return [...this.get(Bundles).from.keys()].filter((name) => this.#holds(name, tick));
  }

  #holds(bundle: string, tick: number): boolean {
    const { from, until } = this.get(Bundles);
    return from.get(bundle)! <= tick && !(until.get(bundle)! <= tick);
  }

  override fork(): World {
    this.#storeStreams();
    return super.fork();
  }

  /** Starts a tick, forgetting whatever was left of another. */
  begin(tick: number, input: TickInput): void {
    this.#number = tick;
    this.emitted = [];
    this.#actions = input.actions;
    if (USES_ONLINE) this.viewDelays = input.viewDelays;
    this.forgetInputs();
    this.#forgetStreams();
  }

  visit({ run, terms, reader }: System): void {
    const call = run as (...args: unknown[]) => unknown;
    if (terms) this.eachWith(this, terms, run);
    else if (reader) for (const event of this.take(reader)) call(this, event);
    else if (call(this) instanceof Promise)
      fail('system-async', 'It returned a promise.', 'A tick cannot wait: remove `async`.');
  }

  finish(): void {
    if (this.#streams.size > 0) this.transact(() => this.#storeStreams());
    this.#forgetStreams();
  }

  forgetInputs(): void {
    this.#inputs.length = 0;
  }

  override deliver(kind: EventKind, data: object): void {
    this.emitted.push({ kind, data });
    super.deliver(kind, data);
  }

  #storeStreams(): void {
    for (const [name, random] of this.#streams) this.write(Streams).states.set(name, random.state.slice());
  }

  #forgetStreams(): void {
    this.#main = undefined;
    if (this.#streams.size > 0) this.#streams.clear();
  }
}
