import type { AssetHandle } from '../../core/assets/index.ts';
import type { Addition, World, WorldWriter } from '../../core/ecs/index.ts';
import type { Random } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';

/**
 * All that rules can see and do: the world, and this tick's input. What `get` and `write` give is good until the
 * system ends.
 */
export interface Tick extends WorldWriter {
  /** Counts from 1. It is 0 while the game starts. */
  readonly number: number;
  /** Seconds in a tick. */
  readonly dt: number;
  /** Seconds since the start, paused groups or not. */
  readonly time: number;
  /** The players who have joined, in ascending order. */
  readonly players: readonly number[];
  /** The main random stream. */
  readonly random: Random;

  /** A stream of its own, so that drawing from it doesn't shift any other's numbers. */
  stream(name: string): Random;
  /** A player's actions during this tick. An absent player's are idle. The default is the acting player, or else 0. */
  input<Input>(actions: { read(values: never): Input }, player?: number): Input;
  /** Stops a group's systems, from the next one due. Commands, and systems outside it, go on. */
  pause(group: string): void;
  resume(group: string): void;
  isPaused(group: string): boolean;
  /** Makes an entity, which can be read at once. A bare component takes its defaults. */
  spawn(...additions: Addition[]): Entity;
  /** Spawns a prefab or a model, and returns its root, which also gets `additions`. */
  spawn(prefab: AssetHandle<'prefab' | 'model'>, ...additions: Addition[]): Entity;
  /** An asset's data: JSON, deeply frozen. One in a bundle can be read only while that is loaded. */
  read<Data = unknown>(asset: AssetHandle): Data;
  /** Has a bundle loaded from a later tick, by default the next. The host holds that tick until it has arrived. */
  load(bundle: string, atTick?: number): void;
  /** Has a bundle gone from the next tick, or calls off its loading. */
  unload(bundle: string): void;
  /** It follows `load` and `unload` alone, never the network. */
  isLoaded(bundle: string): boolean;
  /** A throwaway copy of the world as it is now, for trying a move. */
  fork(): World;
}
