import {
  component,
  event,
  resource,
  write,
  type Component,
  type Kind,
  type Resource,
  type Writing,
} from '../../core/ecs/index.ts';
import { checkOptions, fail } from '../../core/errors/index.ts';
import {
  boolean,
  entity as entityField,
  list,
  number,
  string,
  type Bag,
  type Entity,
  type Fields,
} from '../../core/schema/index.ts';
import { SLACK } from '../animation/index.ts';
import { checkLaps, checkSeconds } from './checks.ts';
import { anchored, fieldsOf, kindOf, motionField, motionOf, showMotion, type Change } from './motion.ts';
import { counted } from './run-timers.ts';
import { dtOf, type Timed } from './time-scale.ts';

/** What `tween` changes, and over how long. */
export interface TweenOptions<F extends Fields = Fields> extends Change<F> {
  /** How long it takes, or with `pingPong` how long each way does. */
  readonly seconds: number;
  /** Seconds before it begins. A `from` shows meanwhile. */
  readonly delay?: number;
  /** True for ever, or how many times it plays in all. */
  readonly loop?: boolean | number;
  /** Each play goes there and back. */
  readonly pingPong?: boolean;
  /** Despawns the entity at the end. */
  readonly despawn?: boolean;
  /** Ignores time scales and hit-stops. */
  readonly independent?: boolean;
  /** For its `TweenEnded`. */
  readonly name?: string;
}

const OPTIONS = [
  'to',
  'from',
  'by',
  'seconds',
  'easing',
  'shortest',
  'delay',
  'loop',
  'pingPong',
  'despawn',
  'independent',
  'name',
];

/** A tween has reached its end. One that was stopped or taken over sends none. `entity` is null for a resource. */
export const TweenEnded = /* @__PURE__ */ (() =>
  event('TweenEnded', { entity: entityField(), tween: entityField(), name: string() }))();

/** Each tween is an entity of its own, so that a tick changes only a number of it. */
export const Tween = /* @__PURE__ */ (() =>
  counted(
    component('$Tween', {
      target: entityField(),
      motion: motionField(),
      /** Below 0 while it is delayed. */
      time: number(),
      seconds: number(),
      /** How many times it goes from one end to the other. */
      legs: number(),
      begun: boolean(),
      pingPong: boolean(),
      despawn: boolean(),
      independent: boolean(),
      name: string(),
    }),
    advanceTweens,
  ))();

/** The tweens of an entity, and those of resources. Some may have been despawned. */
export const Tweened = /* @__PURE__ */ (() => component('$Tweened', { tweens: list(entityField()) }))();
const TweenedResources = /* @__PURE__ */ (() =>
  resource('$TweenedResources', { tweens: list(entityField()) }))();

type Own = Writing<typeof Tween>;

/** Moves fields of an entity's component over time. It returns a handle, which is alive until the tween is over. */
export function tween<F extends Fields>(
  world: Timed,
  entity: Entity,
  kind: Component<F>,
  options: TweenOptions<NoInfer<F>>,
): Entity;
export function tween<F extends Fields>(
  world: Timed,
  kind: Resource<F>,
  options: TweenOptions<NoInfer<F>>,
): Entity;
export function tween(world: Timed, ...rest: unknown[]): Entity {
  const target = (rest[0] as Kind | null)?.role === 'resource' ? null : (rest.shift() as Entity);
  const [kind, options = {} as never] = rest as [Kind, TweenOptions?];
  const { seconds, delay = 0, loop = false, pingPong = false, despawn, independent, name } = options;
  checkOptions('tween-invalid', 'A tween', options, OPTIONS);
  let motion = motionOf(kind, options);
  const fields: Bag =
    kind.role === 'resource' ? world.write(kind as Resource) : world.write(target!, kind as Component);
  const plays = loop === true ? Infinity : loop === false ? 1 : loop;
  const time = 0 - checkSeconds("A tween's delay", delay);
  checkSeconds('A tween', seconds);
  if (!(plays >= 1 && Math.floor(plays) === plays) || (plays > 1 && seconds === 0)) {
    const remedy = 'Give `loop` true or a whole number from 1, and `seconds` above 0.';
    fail('tween-invalid', `A tween of ${kind.name} plays ${plays} times, for ${seconds} s each.`, remedy);
  }
  if (options.from || delay === 0) motion = anchored(motion, kind, fields);
  if (options.from) showMotion(world, target, motion, 0, 0);

  const legs = pingPong ? 2 * plays : plays;
  const handle = world.spawn(
    Tween({ target, motion, time, seconds, legs, pingPong, despawn, independent, name }),
  );
  setTweens(world, target, [...tweensOf(world, target), handle]);
  if (delay === 0) begin(world, world.write(handle, Tween), handle);
  return handle;
}

/** Stops an entity's tweens where they are: all of them, or those of one component. */
export function stopTweens<F extends Fields>(world: Timed, entity: Entity | null, kind?: Component<F>): void;
export function stopTweens<F extends Fields>(world: Timed, kind: Resource<F>): void;
export function stopTweens(world: Timed, owner: Entity | Kind | null, held?: Kind): void {
  if (owner === null) return;
  const [target, kind] = typeof owner === 'number' ? [owner, held] : [null, owner];
  for (const handle of tweensOf(world, target))
    if (!kind || world.get(handle, Tween).motion?.component === kind.name) world.despawn(handle);
  setTweens(world, target, tweensOf(world, target));
}

/** Those that are alive. */
function tweensOf(world: Timed, target: Entity | null): Entity[] {
  const holder = target === null ? world.get(TweenedResources) : world.find(target, Tweened);
  return (holder?.tweens ?? []).filter((handle) => world.has(handle, Tween)) as Entity[];
}

function setTweens(world: Timed, target: Entity | null, tweens: Entity[]): void {
  if (target === null) world.write(TweenedResources).tweens = tweens;
  else if (!world.isAlive(target)) return;
  else if (tweens.length > 0) world.add(target, Tweened({ tweens }));
  else world.remove(target, Tweened);
}

function end(world: Timed, handle: Entity, target: Entity | null): void {
  world.despawn(handle);
  setTweens(world, target, tweensOf(world, target));
}

/** Finds where it starts from, and takes its fields from the tweens that have them. */
function begin(world: Timed, own: Own, handle: Entity): void {
  const { target } = own;
  const motion = world.get(handle, Tween).motion!;
  const kind = kindOf(world, motion);
  const fields = fieldsOf(world, target, kind);
  own.begun = true;
  if (!fields || motion.relative) return;
  if (motion.parts.some(({ from }) => from.length === 0))
    own.motion = anchored(motion, kind!, fields) as Own['motion'];
  for (const other of tweensOf(world, target)) {
    const { motion: theirs, begun } = world.get(other, Tween);
    if (other === handle || !begun || theirs?.component !== motion.component || theirs.relative) continue;
    const parts = theirs.parts.filter(({ path }) => !motion.parts.some((part) => part.path === path));
    if (parts.length === 0) end(world, other, target);
    else if (parts.length < theirs.parts.length)
      world.write(other, Tween).motion = { ...theirs, parts } as Own['motion'];
  }
}

function advanceTweens(world: Timed): void {
  // Those whose delay runs out go last, so that each starts from where the one before it has just ended.
  const due: Entity[] = [];
  world.each([write(Tween)], (own, handle) => {
    const { target, time } = own;
    if (target !== null && !world.isAlive(target)) return world.despawn(handle);
    if (target !== null && !world.isActive(target)) return;
    own.time += own.independent ? world.dt : dtOf(world, target);
    if (own.time === time) return;
    if (own.begun) show(world, own, handle, time);
    else if (own.time >= -SLACK) due.push(handle);
  });
  // The one that has been due for longest begins first. Among equals, the one that was made first does.
  const rank = (handle: Entity): number => tweensOf(world, world.get(handle, Tween).target).indexOf(handle);
  const queue = due
    .filter((handle) => world.isAlive(handle))
    .map((handle) => ({ handle, time: world.get(handle, Tween).time, rank: rank(handle) }))
    .sort((a, b) => b.time - a.time || a.rank - b.rank);
  for (const { handle } of queue) {
    const own = world.write(handle, Tween);
    begin(world, own, handle);
    show(world, own, handle, -1);
  }
}

/** `before` is the time that it last showed. */
function show(world: Timed, own: Own, handle: Entity, before: number): void {
  const { target, seconds, legs, pingPong } = own;
  // A writing accessor would make a draft of it.
  const { motion } = world.get(handle, Tween);
  const from = before > 0 ? legsAt(before, seconds, legs) : 0;
  const to = legsAt(own.time, seconds, legs);
  let shown = shareAt(from, legs, pingPong);
  if (motion?.relative && !pingPong) {
    // Each lap adds the whole again, so that a spin goes on round.
    const laps = legOf(to, legs) - legOf(from, legs);
    checkLaps('A tween', laps);
    for (let lap = 0; lap < laps; lap++, shown = 0) showMotion(world, target, motion, 1, shown);
  }
  const isShown = motion !== null && showMotion(world, target, motion, shareAt(to, legs, pingPong), shown);
  if (isShown && to < legs) return;
  end(world, handle, target);
  if (!isShown) return;
  world.emit(TweenEnded, { entity: target, tween: handle, name: own.name });
  if (own.despawn && target !== null) world.despawn(target);
}

/** How many legs a time covers. One that all but reaches the end of a leg counts as there. */
function legsAt(time: number, seconds: number, legs: number): number {
  if (time >= seconds * legs - SLACK) return legs;
  return Math.max(time / seconds, Math.floor((time + SLACK) / seconds), 0);
}

function legOf(covered: number, legs: number): number {
  return Math.min(Math.floor(covered), legs - 1);
}

function shareAt(covered: number, legs: number, pingPong: boolean): number {
  const leg = legOf(covered, legs);
  return pingPong && leg % 2 === 1 ? leg + 1 - covered : covered - leg;
}
