import { copy, type Component, type Resource, type World } from '../../../core/ecs/index.ts';
import { compareValues, type Entity } from '../../../core/schema/index.ts';
import { Survey } from './survey.ts';
import type { Timeline } from './timeline.ts';

/** A value in a running game. Its component goes by name, so that it can be followed under edited rules too. */
export interface FieldAddress {
  /** Null for a resource. */
  readonly entity: Entity | null;
  readonly component: string;
  /** From the component down. */
  readonly path: readonly (string | number)[];
}

export interface FieldChange {
  readonly position: number;
  /** The system, command or hook. Undefined for a value that the game started with, or that the engine set between systems. */
  readonly system: string | undefined;
  readonly from: unknown;
  readonly to: unknown;
}

/** A field's value at each tick of a run. It is undefined while its entity or component isn't there. */
export class FieldHistory extends Survey {
  readonly field: FieldAddress;
  /** The positions at which it changed, and what it became. */
  readonly positions: number[] = [];
  readonly values: unknown[] = [];

  constructor(timeline: Timeline, field: FieldAddress) {
    super(timeline);
    this.field = field;
  }

  valueAt(position: number): unknown {
    return this.values[this.#indexAt(position)];
  }

  /** Its latest change at or before a position that has been reached, found by running that tick again. */
  lastChange(position: number): FieldChange {
    const index = this.#indexAt(position);
    const [at, to] = [this.positions[index]!, this.values[index]];
    if (at === 0) return { position: 0, system: undefined, from: undefined, to };
    let running = '';
    let held: unknown;
    let change: FieldChange | undefined;
    let watched: World | undefined;
    const simulation = this.timeline.copyAt(at - 1, {
      begin: (name) => void (running = name),
      end: () => {
        if (!watched) return;
        const value = readField(watched, this.field);
        if (compareValues(held, value)) change = { position: at, system: running, from: held, to: value };
        held = value;
      },
    });
    held = readField((watched = simulation.world), this.field);
    simulation.step(this.timeline.inputAt(at));
    return change ?? { position: at, system: undefined, from: this.values[index - 1], to };
  }

  protected see(world: World, position: number): void {
    const value = readField(world, this.field);
    if (position > 0 && !compareValues(this.values.at(-1), value)) return;
    this.positions.push(position);
    this.values.push(value);
  }

  protected dropAfter(position: number): void {
    this.positions.length = this.values.length = this.#indexAt(position) + 1;
  }

  #indexAt(position: number): number {
    return this.positions.findLastIndex((at) => at <= position);
  }
}

function readField(world: World, { entity, component, path }: FieldAddress): unknown {
  const kind = world.findKind(component);
  if (!kind) return undefined;
  const whole = entity === null ? world.get(kind as Resource) : world.find(entity, kind as Component);
  return copy(path.reduce<unknown>(partOf, whole));
}

/** As in a file, a map is a list of pairs. */
function partOf(whole: unknown, key: string | number): unknown {
  const parts = whole instanceof Map ? [...whole] : whole;
  return (parts as Record<string | number, unknown> | null | undefined)?.[key];
}
