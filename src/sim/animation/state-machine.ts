import { DEVELOPMENT } from '#mode';
import { component, event, write, type Component } from '../../core/ecs/index.ts';
import {
  BooleanSchema,
  entity as entityField,
  number,
  oneOf,
  optional,
  string,
  struct,
  type Bag,
  type Entity,
  type EnumSchema,
  type Fields,
  type Frozen,
  type NumberSchema,
  type Values,
} from '../../core/schema/index.ts';
import { animated, type Stage, type DtOf } from './animate.ts';
import type { Animator } from './animator.ts';
import { checkMachine } from './check-machine.ts';
import { isPlaying, play, playerOf, type Playable } from './play.ts';
import type { Player } from './player.ts';
import { SLACK } from './playhead.ts';
import { SpriteAnimator } from './sprite-animator.ts';

export interface TriggerSchema extends BooleanSchema {
  readonly isTrigger: true;
}

/** A parameter of a state machine that is set to true, and goes back to false once the machine has run. */
export function trigger(): TriggerSchema {
  return Object.assign(new BooleanSchema(false, {}), { isTrigger: true as const });
}

type NamesOf<P extends Fields, Sort> = { [K in keyof P]: P[K] extends Sort ? K : never }[keyof P] & string;

export interface MachineState<P extends Fields = Fields, Numeric = NamesOf<P, NumberSchema>> {
  /** As for `play`. Without one, a model or a layer fades to nothing. */
  readonly clip?: Playable;
  readonly loop?: boolean;
  /** A number, or the parameter that holds it. */
  readonly speed?: number | Numeric;
  /** The point in a blend, likewise. */
  readonly x?: number | Numeric;
  readonly y?: number | Numeric;
}

/** It is taken when all the conditions that it has are met. */
export interface Transition<
  State extends string = string,
  P extends Fields = Fields,
  Trigger = NamesOf<P, TriggerSchema>,
> {
  /** Unset, any state but those of `except`. That includes `to` only where a trigger starts it again. */
  readonly from?: State | readonly State[];
  readonly except?: State | readonly State[];
  readonly to: State;
  readonly on?: Trigger;
  when?(parameters: Frozen<Values<P>>, world: Stage, entity: Entity): boolean;
  /** The clip has ended, or has just come round if it loops. */
  readonly atEnd?: boolean;
  /** At least this many seconds have passed in the state. */
  readonly after?: number;
  /** In seconds. By default, the `fade` of the entity's `Animator` or layer. */
  readonly fade?: number;
}

/** The states of a `stateMachine`, and when it moves between them. */
export interface MachineDefinition<State extends string, P extends Fields> {
  /** They become fields of the component, which rules set and transitions test. */
  readonly parameters?: P;
  /** An entity starts in the first. */
  readonly states: { readonly [Name in State]: MachineState<NoInfer<P>> };
  /** The first that can be taken is, and at most one in a tick. */
  readonly transitions?: readonly Transition<NoInfer<State>, NoInfer<P>>[];
}

/** A definition, without the types that tie its names together. */
export interface Machine {
  readonly parameters?: Fields;
  readonly states: Readonly<Record<string, MachineState<Fields, string>>>;
  readonly transitions?: readonly Transition<string, Fields, string>[];
}

const recordFields = () => ({
  /** The engine's record of the latest tick: the state, or null before the first, and the seconds spent in it. */
  last: struct({ state: optional(string()), time: number() }),
});

/** What `stateMachine` declares: a component that holds the current state and the parameters. */
export type StateMachine<State extends string = string, P extends Fields = {}> = Component<
  P & { state: EnumSchema<State> } & ReturnType<typeof recordFields>
>;

/** A state machine has changed its state, or entered its first, for which `from` is empty. */
export const StateEntered = /* @__PURE__ */ (() =>
  event('StateEntered', { entity: entityField(), machine: string(), state: string(), from: string() }))();

/**
 * Declares a component that chooses what its entity plays. Its fields are the parameters and `state`. It goes on a
 * model's root, an `AnimationLayer` or a sprite.
 */
export function stateMachine<State extends string, P extends Fields = {}>(
  name: string,
  definition: MachineDefinition<State, P>,
): StateMachine<State, P> {
  const machine = definition as object as Machine;
  if (DEVELOPMENT) checkMachine(name, machine);
  const { parameters = {}, states, transitions = [] } = machine;
  const names = Object.keys(states);
  const kind: StateMachine = component(name, { ...parameters, state: oneOf(names), ...recordFields() });
  const triggers = Object.keys(parameters).filter((parameter) => 'isTrigger' in parameters[parameter]!);
  const exits = new Map(names.map((state) => [state, transitions.filter((one) => leaves(one, state))]));
  const terms = [write(kind)] as const;

  const advance = (stage: Stage, dtOf: DtOf): void =>
    stage.each(terms, (own, entity) => {
      const { last } = own;
      const from = last.state;
      // A state that the rules have just set is entered before any transition is tried.
      const taken = from === own.state ? firstOpen(exits.get(from)!, stage, entity, kind) : undefined;
      if (taken) own.state = taken.to;
      const { state } = own;
      const enters = taken !== undefined || from !== state;
      if (enters) {
        last.state = state;
        last.time = 0;
        stage.emit(StateEntered, { entity, machine: name, state, from: from ?? '' });
      }
      last.time += dtOf(entity);
      const left = enters && from !== null ? states[from] : undefined;
      show(stage, entity, states[state]!, left, own, from === null ? 0 : taken?.fade);
      // The first state is only entered in its tick, so a trigger that is set by then waits for the next.
      if (from !== null) for (const one of triggers) if ((own as Bag)[one]) (own as Bag)[one] = false;
    });
  return animated(kind, 'machines', advance) as object as StateMachine<State, P>;
}

type AnyTransition = NonNullable<Machine['transitions']>[number];

function leaves({ from, except = [], to, on }: AnyTransition, state: string): boolean {
  if ([except].flat().includes(state)) return false;
  return from === undefined ? to !== state || on !== undefined : [from].flat().includes(state);
}

function firstOpen(
  exits: readonly AnyTransition[],
  stage: Stage,
  entity: Entity,
  kind: StateMachine,
): AnyTransition | undefined {
  const own = stage.get(entity, kind);
  for (const exit of exits) {
    if (exit.on !== undefined && !(own as Bag)[exit.on]) continue;
    if (exit.after !== undefined && own.last.time + SLACK < exit.after) continue;
    if (exit.atEnd && !isAtEnd(stage, entity)) continue;
    if (!exit.when || exit.when(own, stage, entity)) return exit;
  }
  return undefined;
}

function playerIn(stage: Stage, entity: Entity): Frozen<Player> | undefined {
  const kind = playerOf(stage, entity);
  // A sprite's player has the fields that are asked for here too.
  return kind && stage.find(entity, kind as typeof Animator);
}

function isAtEnd(stage: Stage, entity: Entity): boolean {
  const player = playerIn(stage, entity);
  return player !== undefined && (player.ended || player.last.lapped);
}

type AnyState = Machine['states'][string];

/** Done in every tick, so that parameters, and edits to the state, take effect at once. `left` was left in this one. */
function show(
  stage: Stage,
  entity: Entity,
  state: AnyState,
  left: AnyState | undefined,
  parameters: Bag,
  fade: number | undefined,
): void {
  const { clip = '', loop, speed = 1, x, y } = state;
  const kind = playerOf(stage, entity);
  if (!kind && clip === '') return;
  const restarts =
    left !== undefined &&
    isPlaying(stage, entity, clip) &&
    (left === state || left.loop === false || loop === false || playerIn(stage, entity)!.ended);
  play(stage, entity, clip, {
    fade,
    loop: kind === SpriteAnimator ? loop : (loop ?? true),
    time: restarts ? 0 : undefined,
    speed: valueOf(speed, parameters),
    x: valueOf(x, parameters),
    y: valueOf(y, parameters),
  });
}

function valueOf(source: number | string | undefined, parameters: Bag): number | undefined {
  return typeof source === 'string' ? (parameters[source] as number) : source;
}
