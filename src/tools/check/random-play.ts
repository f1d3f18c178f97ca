import type { World } from '../../core/ecs/index.ts';
import { Random } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import {
  prepareCommand,
  RandomActions,
  type ActionValues,
  type Command,
  type SentCommand,
} from '../../sim/input/index.ts';
import { originOf, type Origin, type Simulation, type TickInput } from '../../sim/simulation/index.ts';
import { contentWords } from './content-words.ts';
import { RandomValues } from './random-values.ts';

/** With a gap, since rules tend to assume that players are numbered from 0 without one. */
const SEATS = [0, 1, 2, 3, 7];
const REMEMBERED_ENTITIES = 32;

/** Finding them parses all of a game's data, and most runs are short. */
const words = new WeakMap<Project, string[]>();

/**
 * All the players of one run. Each run has a temperament of its own, such as which commands it uses, since one that
 * does a little of everything rarely goes far in any direction.
 */
export class RandomPlay {
  readonly origin: Origin;
  readonly #project: Project;
  readonly #random: Random;
  readonly #values: RandomValues;
  readonly #hands = new Map<number, RandomActions>();
  readonly #commands: readonly Command[];
  /** Chances in each tick. */
  readonly #rates: { readonly command: number; readonly seat: number };
  /** Entities that were named earlier, which may be stale by now. */
  readonly #named: Entity[] = [];
  #world: World | undefined;

  constructor(project: Project, seed: string) {
    const { rules, manifest } = project;
    const random = new Random(seed, 'random-play');
    this.#project = project;
    this.#random = random;
    if (!words.has(project)) words.set(project, contentWords(project));
    this.#values = new RandomValues(random, manifest, () => this.#entity(), words.get(project)!);
    const commands = [...rules.commands.values()];
    const some = commands.filter(() => random.chance(0.5));
    this.#commands = some.length > 0 && random.chance(0.5) ? some : commands;
    const crowded = random.chance(rules.join || rules.leave ? 0.5 : 0.15);
    this.#rates = { command: random.pick([0.02, 0.2, 0.6]), seat: crowded ? random.pick([0.005, 0.05]) : 0 };
    this.origin = originOf(rules, {
      seed,
      setup: random.chance(0.5) ? this.#values.fieldsOf(rules.setup) : {},
      players: crowded ? SEATS.filter(() => random.chance(0.5)) : [0],
    });
  }

  /** The input for a simulation's next tick. */
  next({ world, players: before }: Simulation): TickInput {
    const random = this.#random;
    this.#world = world;
    const moving = random.chance(this.#rates.seat) ? [random.pick(SEATS)] : [];
    const leaves = moving.filter((player) => before.includes(player));
    const joins = moving.filter((player) => !before.includes(player));
    for (const player of leaves) this.#hands.delete(player);
    const players = [...before.filter((player) => !leaves.includes(player)), ...joins];

    const actions: ActionValues[] = [];
    for (const player of players) actions[player] = this.#handsOf(player).sample();
    const commands: SentCommand[] = [];
    while (players.length > 0 && this.#commands.length > 0 && random.chance(this.#rates.command)) {
      const command = random.pick(this.#commands);
      commands.push(prepareCommand(command, this.#values.fieldsOf(command.schema), random.pick(players)));
    }
    if (!this.#project.rules.online?.rewind) return { actions, leaves, joins, commands };
    const viewDelays = Array.from(actions, () => random.integer(0, 240) / 8);
    return { actions, viewDelays, leaves, joins, commands };
  }

  #handsOf(player: number): RandomActions {
    if (!this.#hands.has(player)) {
      const pointerRange = this.#random.pick([10, 200, 1000]);
      this.#hands.set(player, new RandomActions(this.#project.rules.actions, this.#random, { pointerRange }));
    }
    return this.#hands.get(player)!;
  }

  /** By way of a component, so that the only boss among a thousand bullets gets its turn. */
  #entity(): Entity | null {
    const random = this.#random;
    const storage = this.#world?.storage;
    if (!storage || storage.entities.count === 0 || random.chance(0.05)) return null;
    if (this.#named.length > 0 && random.chance(0.2)) return random.pick(this.#named);
    const held = storage.stores.filter(({ kind, count }) => kind.role !== 'resource' && count > 0);
    const slots: number[] = [];
    random
      .pick([storage.entities, ...held])
      .slots()
      .forEachSlot((slot) => slots.push(slot));
    const entity = storage.entityAt(random.pick(slots));
    if (this.#named.push(entity) > REMEMBERED_ENTITIES) this.#named.shift();
    return entity;
  }
}
