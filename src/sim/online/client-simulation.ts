import { copy, includeInactive, without, World, type Resource } from '../../core/ecs/index.ts';
import { fail, TickwrightError } from '../../core/errors/index.ts';
import type { Bag, Entity } from '../../core/schema/index.ts';
import { animate } from '../animation/index.ts';
import { Predicted } from '../authority/index.ts';
import type { ActionValues } from '../input/index.ts';
import { RuleError, type System } from '../schedule/index.ts';
import {
  Clock,
  Simulation,
  Streams,
  type EmittedEvent,
  type Rules,
  type SimulationOptions,
} from '../simulation/index.ts';
import { runTimers } from '../timers/index.ts';
import { Teleported } from '../transform/index.ts';
import { ClientWorld } from './client-world.ts';
import { Causes } from './online-world.ts';

export interface ClientOptions extends SimulationOptions {
  /** Null for a spectator. */
  readonly player: number | null;
  /** `publicSeedOf` the server's seed. */
  readonly publicSeed: string;
}

export interface Prediction {
  /** Those of this player's acts, each with its `key`. The server's word is awaited for the rest. */
  readonly events: readonly EmittedEvent[];
  /** Each has an `Owner`, a `SpawnKey` and `Predicted`. */
  readonly spawned: readonly Entity[];
  /** Predicted or not, each is still there, inactive and `Despawned`, until it is revived or really despawned. */
  readonly despawned: readonly Entity[];
  /** Each predicted entity with a dynamic body of nobody's that it touches, predicted or not. A push by the rules has `null`. */
  readonly touches: readonly (readonly [by: Entity | null, body: Entity])[];
}

/** What carries over from one tick to the next outside entities: waiting events, and which pairs touch. */
export type Memory = readonly (readonly [Resource, Bag])[];

/** A client's simulation. It starts empty, and runs only predicted systems, on the entities that are `Predicted`. */
export class ClientSimulation extends Simulation {
  readonly #world: ClientWorld;
  readonly #remembered: readonly Resource[];

  constructor(rules: Rules, options: ClientOptions) {
    super(clientRules(rules), new World().snapshot(), options);
    this.#world = this.world as ClientWorld;
    const inboxes = this.rules.systems.flatMap(({ reader }) => reader?.inbox ?? []);
    const contacts = rules.systems.some(({ name, predicted }) => predicted && name === 'collide');
    this.#remembered = [
      Causes,
      ...inboxes,
      ...(contacts ? [rules.findKind('$Contacts2')] : []),
    ] as Resource[];
    this.#world.player = options.player;
    this.#world.transact(() => (this.#world.write(Streams).seed = `${options.publicSeed}/`));
  }

  /** Says that this tick has run, so that the next to be predicted is one more. Call it only on going back or skipping ahead. */
  setTick(tick: number): void {
    this.#world.begin((this.#world.write(Clock).tick = tick), {});
    this.#world.resumed = true;
  }

  /** Starts or stops simulating an entity, with the descendants that it has now. */
  setPredicted(entity: Entity, predicted: boolean): void {
    this.#world.setPredicted(entity, predicted);
  }

  /** Runs the next tick. It leaves `Teleported` on entities that aren't predicted. */
  predict(actions: ActionValues | undefined): Prediction {
    const world = this.#world;
    const { player } = world;
    const all: (ActionValues | undefined)[] = [];
    if (player !== null) all[player] = actions;
    const jumped = world.all([Teleported, without(Predicted), includeInactive]);
    [world.born, world.hidden, world.touches] = [[], [], []];
    const events = this.#eventsOfStep(all);
    world.resumed = false;
    for (const entity of jumped) world.add(entity, Teleported);
    const isThere = (entity: Entity): boolean => world.isAlive(entity);
    return {
      events: events.filter((event) => event.player === player),
      spawned: world.born.filter(isThere),
      despawned: world.hidden.filter(isThere),
      touches: world.touches,
    };
  }

  /** Undoes a predicted despawn. */
  revive(entity: Entity): void {
    this.#world.revive(entity);
  }

  /** Keep one with each predicted tick, and `recall` it when going back there. */
  remember(): Memory {
    return this.#remembered.map((kind) => [kind, copy(this.#world.get(kind))]);
  }

  recall(memory: Memory): void {
    this.#world.transact(() => {
      for (const [kind, values] of memory) Object.assign(this.#world.write(kind), values);
    });
  }

  /** A missing component gets another remedy here, since the same code may work offline and on the server. */
  #eventsOfStep(actions: readonly (ActionValues | undefined)[]): readonly EmittedEvent[] {
    try {
      return this.step({ actions }).events;
    } catch (thrown) {
      if (!(thrown instanceof RuleError) || thrown.code !== 'component-missing') throw thrown;
      const { code, system, tick, cause } = thrown;
      const remedy =
        "If the server's has one, list it in online({ replicate }). Otherwise ask has() first, or use find().";
      const amended = new TickwrightError(code, (cause as TickwrightError).problem, remedy, { cause });
      throw new RuleError(`On a client, system "${system}"`, system, tick, amended);
    }
  }
}

/** The other systems keep their names, by which the engine knows that their components are looked after. */
function clientRules(rules: Rules): Rules {
  if (!rules.online)
    fail('online-missing', 'These rules are not online.', 'Give them `online: online({ … })`.');
  const isRun = ({ predicted, run }: System): boolean =>
    predicted || run === runTimers.run || run === animate.run;
  const systems = rules.systems.map((system) =>
    isRun(system) ? system : { name: system.name, groups: system.groups, run: () => {} },
  );
  return {
    ...rules,
    systems,
    join: undefined,
    leave: undefined,
    online: { ...rules.online, World: ClientWorld },
  };
}
