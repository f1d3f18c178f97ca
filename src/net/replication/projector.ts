import { without, type EventKind, type Kind, type Term } from '../../core/ecs/index.ts';
import { TickwrightError } from '../../core/errors/index.ts';
import type { Bag, Entity } from '../../core/schema/index.ts';
import { animate } from '../../sim/animation/index.ts';
import { Predicted } from '../../sim/authority/index.ts';
import type { Tick } from '../../sim/schedule/index.ts';
import type { EmittedEvent, Simulation } from '../../sim/simulation/index.ts';
import { stepOf } from '../../sim/timers/index.ts';
import { playsClips } from './parts.ts';

/** As `animate` has them, less state machines, whose decisions are the server's. */
const PHASES = ['keyframes', 'layers', 'players'];

interface Player extends Kind {
  readonly phase: string;
  advance(stage: object, stepOf: (entity: Entity) => number): void;
}

/** Plays the clips of the entities that a client only shows, in the time at which it shows them. */
export class Projector {
  readonly #simulation: Simulation;
  /** The world, with queries that pass over what is predicted, and events that reach no system. */
  readonly #stage: object;
  readonly #members: Record<PropertyKey, unknown>;
  /** Those whose progress has just been set, with the tick that it is for. */
  readonly #cues = new Map<Kind, Map<Entity, number>>();
  #events: EmittedEvent[] = [];

  constructor(simulation: Simulation) {
    const { world } = simulation;
    this.#simulation = simulation;
    const members: Record<PropertyKey, unknown> = (this.#members = {
      findKind: world.findKind,
      emit: (kind: EventKind, values: Bag) =>
        this.#events.push({ kind, data: kind.schema.accept(values, kind.intake) }),
      each: (terms: readonly Term[], visit: (...args: unknown[]) => void) =>
        world.each([...terms, without(Predicted)], (...args: unknown[]) => {
          try {
            visit(...args);
          } catch (thrown) {
            // What it needs, such as a bone or a bundle, may be on its way. The server has reported any real mistake.
            if (!(thrown instanceof TickwrightError)) throw thrown;
          }
        }),
    });
    this.#stage = new Proxy(world, {
      get(_, name) {
        const member: unknown = members[name] ?? Reflect.get(world, name);
        return typeof member === 'function' ? (members[name] ??= member.bind(world)) : member;
      },
    });
  }

  cue(entity: Entity, kind: Kind, tick: number): void {
    this.#cues.set(kind, (this.#cues.get(kind) ?? new Map<Entity, number>()).set(entity, tick));
  }

  /** Goes on by some ticks, to the server's tick `shown`. It gives the clips' events. */
  advance(ticks: number, shown: number): EmittedEvent[] {
    const { world, rules, tick } = this.#simulation;
    const listed = rules.systems.find(({ run }) => run === animate.run);
    const isPaused = listed?.groups.some((group) => (world as object as Tick).isPaused(group));
    // The view draws a clip between ticks only if it moved in the latest, which is about to run.
    this.#members.number = tick + 1;
    this.#events = [];
    for (const phase of isPaused ? [] : PHASES) {
      const due = world.storage.stores.filter(
        ({ kind, count }) => count > 0 && (kind as Player).phase === phase,
      );
      for (const { kind } of due) {
        const cues = this.#cues.get(kind);
        if (!playsClips(kind)) continue;
        (kind as Player).advance(this.#stage, (entity) => {
          const cuedAt = cues?.get(entity);
          return stepOf(world, entity) * (cuedAt === undefined ? ticks : Math.max(shown - cuedAt, 0));
        });
      }
    }
    this.#cues.clear();
    return this.#events;
  }
}
