import type { EventKind } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { boolean, entity, integer, list, number, struct } from '../../core/schema/index.ts';
import type { Bag, Entity, Frozen, ValueOf } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';
import { motionField } from '../timers/index.ts';
import type { Run } from './run.ts';
import type { Audience } from './scripted.ts';

/** What a sequence gives each of its callbacks. `self` is its fields on that entity, which may be changed. */
export type Callback<Self, Result> = (tick: Tick, self: Self, entity: Entity) => Result;

/** A value, or a function that works it out when the step is reached. */
export type Given<Self, Value> = Value | Callback<Self, Value>;

/** One step of a sequence whose fields are `Self`. It holds no state, so it may be used in many places. */
export interface Step<Self = unknown> {
  /** Its sort, as in `wait`. An edit that changes this has made another step. */
  readonly kind: string;
  /** Carries the type; absent at run time. */
  readonly needs?: (self: Self) => void;
}

/** Steps that run one after another. Lists may nest. */
export type StepList<Self = unknown> = Step<Self> | readonly StepList<Self>[];

/** A position is one of these for each step that is under way, and for each that holds such a step. */
export const placesField = () =>
  list(
    struct({
      /** Its index in the sequence's outline. */
      step: integer(),
      /** The sequence's clock when it was reached. */
      since: number(),
      begun: boolean(),
      /** How many seconds it takes, or how many passes it has made. */
      value: number(),
      target: entity(),
      motion: motionField(),
    }),
  );

export type Place = Frozen<ValueOf<ReturnType<typeof placesField>>[number]>;

/** What a step does. */
export interface Behaviour extends Step {
  /** What it was given, which tells it from others of its kind after an edit. Never code, which builds rewrite. */
  readonly given?: unknown;
  readonly children?: readonly Behaviour[];
  /** Whether the order of its children means nothing. */
  readonly isUnordered?: boolean;
  readonly awaits?: {
    readonly event: EventKind;
    readonly audience: Audience;
    /** Whether this is the one that it waits for. */
    accepts(run: Run, data: Bag): boolean;
  };
  begin?(run: Run, node: Node, since: number): void;
  /** Gives the clock's time at which it ended, or undefined while it goes on. `isNew` if it has just begun. */
  advance(run: Run, node: Node, isNew: boolean): number | undefined;
  /** True if `advance` would neither end it nor do anything else, in a tick's own run. */
  isWaiting?(run: Run, place: Place): boolean;
  /** Runs when it has ended, or has lost a race. */
  end?(run: Run): void;
}

/** A step in its place. Indices go depth first, so a node's descendants are those from its own up to `end`. */
export interface Node {
  readonly step: Behaviour;
  readonly index: number;
  readonly depth: number;
  readonly parent: Node | undefined;
  readonly children: Node[];
  next: Node | undefined;
  end: number;
}

export function nodesOf(root: Behaviour): Node[] {
  const nodes: Node[] = [];
  const add = (step: Behaviour, parent?: Node): Node => {
    const depth = parent ? parent.depth + 1 : 0;
    const node: Node = { step, index: nodes.length, depth, parent, children: [], next: undefined, end: 0 };
    nodes.push(node);
    for (const child of step.children ?? []) node.children.push(add(child, node));
    node.children.forEach((child, i) => (child.next = node.children[i + 1]));
    node.end = nodes.length;
    return node;
  };
  add(root);
  return nodes;
}

export function isStep(value: unknown): value is Behaviour {
  return typeof (value as Behaviour | undefined)?.advance === 'function';
}

export function behavioursOf(steps: StepList<never>): Behaviour[] {
  if (Array.isArray(steps)) return steps.flatMap(behavioursOf);
  if (isStep(steps)) return [steps];
  if (steps === undefined)
    fail('sequence-invalid', 'A step, or a list of them, is undefined.', 'Return it from its function.');
  const remedy = 'Call each step, as in wait(1), and wrap a function in call(…).';
  return fail('sequence-invalid', 'A list of steps holds something else.', remedy);
}
