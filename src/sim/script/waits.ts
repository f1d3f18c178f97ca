// The steps that wait, and those that take no time.
import { event, type EventKind } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { integer, type Bag, type Entity } from '../../core/schema/index.ts';
import { SLACK } from '../animation/index.ts';
import type { Command } from '../input/index.ts';
import type { Tick } from '../schedule/index.ts';
import { checkImmediate, checkSeconds } from '../timers/index.ts';
import type { Run } from './run.ts';
import type { Audience } from './scripted.ts';
import type { Behaviour, Callback, Given, Node, Place } from './step.ts';

/** The time at which a step of that length ends, once the clock has reached it. */
export function endAfter(run: Run, node: Node, seconds: number): number | undefined {
  const end = run.placeOf(node)!.since + seconds;
  // An edit may have shortened it to end long ago, and the steps after it must not hurry to catch up.
  return end - SLACK <= run.now ? Math.max(end, run.before) : undefined;
}

export function wait(seconds: Given<never, number>): Behaviour {
  if (typeof seconds !== 'function') checkSeconds('A wait', seconds);
  const lengthOf = ({ value }: Place): number => (typeof seconds === 'number' ? seconds : value);
  return {
    kind: 'wait',
    given: seconds,
    begin: (run, node) => run.update(node, { value: checkSeconds('A wait', run.resolve(seconds)) }),
    advance: (run, node) => endAfter(run, node, lengthOf(run.placeOf(node)!)),
    isWaiting: (run, place) => place.since + lengthOf(place) - SLACK > run.now,
  };
}

export function until(test: Callback<never, unknown>): Behaviour {
  checkImmediate('The test of until()', test);
  return {
    kind: 'until',
    advance: (run, node, isNew) => (run.resolve(test) ? (isNew ? run.startOf(node) : run.now) : undefined),
  };
}

export function call(work: Callback<never, void>): Behaviour {
  checkImmediate('The function of call()', work);
  return { kind: 'call', begin: (run) => run.resolve(work), advance: (run, node) => run.startOf(node) };
}

export function label(name: string): Behaviour {
  return { ...call((_, self: { label: string }) => (self.label = name)), kind: `label ${name}` };
}

type Handler = (tick: Tick, data: Bag, self: never, entity: Entity, player?: number) => unknown;

function awaiting(kind: EventKind, audience: Audience, ask: (run: Run, data: Bag) => unknown): Behaviour {
  return {
    kind: `on ${kind?.name}`,
    awaits: { event: kind, audience, accepts: (run, data) => ask(run, data) !== false },
    advance: (run, node, isNew) => (run.heard === node && !isNew ? run.now : undefined),
    isWaiting: () => true,
  };
}

const hearing = (audience: Audience) => (kind: EventKind, handler?: Handler) => {
  checkImmediate("A step's handler", handler);
  return awaiting(kind, audience, ({ tick, self, entity }, data) =>
    handler?.(tick, data, self as never, entity),
  );
};

export const on = /* @__PURE__ */ hearing('named');
export const onAny = /* @__PURE__ */ hearing('all');

/** An accepted command goes on as an event, so that it waits for a sequence that is paused, and is saved meanwhile. */
const acceptances = /* @__PURE__ */ new WeakMap<Command, EventKind>();

export function command(awaited: Command, handler?: Handler): Behaviour {
  if (!awaited?.handle) fail('sequence-invalid', 'A step awaits no command.', 'Check its import.');
  checkImmediate("A step's handler", handler);
  if (!acceptances.has(awaited)) {
    const Accepted: EventKind = event(`$Accepted(${awaited.name})`, {
      args: awaited.schema,
      player: integer(),
    });
    acceptances.set(awaited, Accepted);
    awaited.onAccepted = (tick, args, player) => tick.emit(Accepted, { args, player });
  }
  return awaiting(acceptances.get(awaited)!, 'all', ({ tick, self, entity }, { args, player }) =>
    handler?.(tick, args as Bag, self as never, entity, player as number),
  );
}
