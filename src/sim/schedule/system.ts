import {
  eventReader,
  type EachArguments,
  type EventKind,
  type EventReader,
  type Term,
} from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Fields, Frozen, Values } from '../../core/schema/index.ts';
import type { Tick } from './tick.ts';

/** A step of the rules, as `system` and `on` make it. */
export interface System {
  /** Unique in a game. Errors and the profiler use it. */
  readonly name: string;
  /** Unset, it runs in `update`. */
  readonly stage?: string;
  /** It is skipped while any of these is paused. */
  readonly groups: readonly string[];
  /** Runs once for each match of `terms`, or each event of `reader`, or else once. */
  readonly run: (tick: Tick, ...args: never) => void;
  readonly terms?: readonly Term[];
  readonly reader?: EventReader;
  /** Clients run it too. */
  readonly predicted?: boolean;
}

/** Systems in the order that they run. Lists may nest, and a script or a sequence stands for its own. */
export type Systems = readonly (System | Systems | { readonly systems: Systems })[];

/** A system that runs once a tick, when it is listed in `rules({ systems })`. Errors and profiles call it by `name`. */
export function system(name: string, run: (tick: Tick) => void): System;
/** A system that runs each tick for every entity that matches, in slot order. */
export function system<const T extends readonly Term[]>(
  name: string,
  terms: T,
  run: (tick: Tick, ...args: EachArguments<T>) => void,
): System;
export function system(name: string, second: readonly Term[] | System['run'], third?: System['run']): System {
  const [terms, run] = typeof second === 'function' ? [undefined, second] : [second, third];
  if (typeof name !== 'string' || typeof run !== 'function') {
    fail(
      'system-invalid',
      'A system lacks its name or its function.',
      "Write system('name', [terms], (tick, …) => …).",
    );
  }
  return { name, groups: [], run, terms };
}

/**
 * A system that runs once for each event of a kind, oldest first. It sees one in the same tick if it
 * comes after the sender, and otherwise the next time that it runs.
 */
export function on<F extends Fields>(
  name: string,
  event: EventKind<F>,
  run: (tick: Tick, event: Frozen<Values<F>>) => void,
): System {
  return { ...system(name, run as (tick: Tick) => void), reader: eventReader(event, name) };
}

/** Puts systems in a group that `tick.pause(name)` stops. Groups may nest, and span stages. */
export function group(name: string, systems: Systems): System[] {
  return flatten(systems).map((member) => ({ ...member, groups: [...member.groups, name] }));
}

/**
 * Puts systems in a stage, unless they have one. The stages run as `early`, `update` and `late`, and the default is
 * `update`.
 */
export function stage(name: string, systems: Systems): System[] {
  return flatten(systems).map((member) => ({ ...member, stage: member.stage ?? name }));
}

export function flatten(systems: Systems): System[] {
  return systems.flatMap((item) => {
    const inner = (item as { systems?: Systems } | undefined)?.systems ?? item;
    if (Array.isArray(inner)) return flatten(inner);
    if (typeof (item as System | undefined)?.run === 'function') return item as System;
    return fail(
      'system-invalid',
      'A list of systems holds something else.',
      'Wrap each function in system(…).',
    );
  });
}
