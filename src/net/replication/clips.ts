import { slotOf, type Component, type Kind, type World } from '../../core/ecs/index.ts';
import type { Bag, Entity } from '../../core/schema/index.ts';
import type { Track } from '../../sim/animation/index.ts';
import { dtOf } from '../../sim/timers/index.ts';
import type { Scheme } from './scheme.ts';
import type { Box, PlacedPart, Shape, State } from './shape.ts';
import type { Subject } from './subject.ts';

/** A clip's time may stray this far, in seconds, from where a client would have it. */
const MOST_DRIFT = 0.02;
/** While its speed or blend keeps changing, its time is sent this often, in seconds. */
const REFRESH_SECONDS = 2;

interface Playing {
  readonly time: number;
  readonly speed: number;
  readonly ended: boolean;
  readonly last: { readonly rate?: number; readonly targets?: ReadonlyMap<string, Entity | null> };
}

interface Tracked {
  tracksOf?(world: World, entity: Entity): readonly Track[] | undefined;
}

/**
 * Follows one component that plays clips. Clients advance it themselves, so its progress is news only when it departs
 * from what they work out: at a start, a seek, a change of clip or an end.
 */
export class Clip {
  readonly kind: Kind;
  /** Replaced at each departure. */
  box: Box;
  /** The entities whose fields its keyframes are writing, with those fields' paths. */
  readonly driven = new Map<Subject, string[]>();
  readonly #world: World;
  readonly #entity: Entity;
  #tick: number;
  #departedAt: number;
  #time: number;
  #ended: boolean;
  #drift = 0;
  /** How far its time fell back at the last lap, which it will at the next. */
  #lap = 0;
  #isMoving = true;
  #wasSteered = false;

  constructor(world: World, entity: Entity, kind: Kind, tick: number) {
    this.kind = kind;
    this.#world = world;
    this.#entity = entity;
    this.#tick = this.#departedAt = tick;
    ({ time: this.#time, ended: this.#ended } = this.#read());
    this.box = this.#cue();
  }

  /** Gives whether it has departed since the last call. */
  follow(tick: number): boolean {
    if (tick === this.#tick) return false;
    const { time, speed, ended, last } = this.#read();
    const isMoving = time !== this.#time;
    const expected = isMoving
      ? (last.rate ?? speed) * dtOf(this.#world, this.#entity) * (tick - this.#tick)
      : 0;
    const shortfall = this.#time + expected - time;
    const isLap = Math.abs(shortfall - this.#lap) < Math.abs(shortfall);
    this.#drift += isLap ? shortfall - this.#lap : shortfall;
    const hasDeparted =
      Math.abs(this.#drift) > MOST_DRIFT || ended !== this.#ended || isMoving !== this.#isMoving;
    if (hasDeparted && Math.abs(shortfall) > MOST_DRIFT) this.#lap = shortfall;
    this.#time = time;
    this.#ended = ended;
    this.#isMoving = isMoving;
    this.#tick = tick;
    if (hasDeparted) this.depart();
    return hasDeparted;
  }

  /** Looks at what the rules have set: a fraction is blended on clients, and anything else may have restarted it. */
  compare(
    part: PlacedPart,
    draft: State,
    oldLanes: Float64Array | undefined,
    oldBoxes: readonly Box[],
    tickRate: number,
  ): void {
    const { lanes, cells, firstLane, firstCell } = part;
    let isRestarted = false;
    for (let i = 0; oldLanes && i < lanes.length; i++) {
      if (Object.is(draft.lanes[firstLane + i], oldLanes[firstLane + i])) continue;
      if (lanes[i]!.blend === 'none') isRestarted = true;
      else this.#wasSteered = true;
    }
    for (let i = 0; i < cells.length - 1; i++)
      isRestarted ||= draft.boxes[firstCell + i] !== oldBoxes[firstCell + i];
    const isStale = this.#wasSteered && this.#tick - this.#departedAt >= REFRESH_SECONDS * tickRate;
    if (isRestarted || isStale) this.depart();
  }

  depart(): void {
    this.box = this.#cue();
    this.#departedAt = this.#tick;
    this.#drift = 0;
    this.#wasSteered = false;
  }

  /** Notes which fields its tracks write, if a client has all that they need. Relative ones depend on the past. */
  findDriven(scheme: Scheme, subjectOf: (entity: Entity | null) => Subject | undefined): void {
    if (this.#ended || !this.#isMoving) return;
    const tracks = (this.kind as Tracked).tracksOf?.(this.#world, this.#entity) ?? [];
    if (this.kind.name === 'SpriteAnimator') this.driven.set(subjectOf(this.#entity)!, ['Sprite.frame']);
    const { targets } = this.#read().last;
    for (const { kind, target, relative, channels } of tracks) {
      if (kind.role === 'resource') continue;
      const subject = subjectOf(target === undefined ? this.#entity : (targets?.get(target) ?? null));
      const isSent = scheme.replicates(kind) && !scheme.isOwnerOnly(kind);
      if (!subject || !(isSent || subject.origin.node?.parts.some(({ component }) => component === kind)))
        return this.driven.clear();
      const paths = relative ? [] : channels.map(({ path }) => [kind.name, ...path].join('.'));
      this.driven.set(subject, [...(this.driven.get(subject) ?? []), ...paths]);
    }
  }

  #read(): Playing {
    return this.#world.get(this.#entity, this.kind as Component) as object as Playing;
  }

  #cue(): Box {
    const store = this.#world.storage.store(this.kind);
    return { value: undefined, current: () => store.peek(store.rowOf(slotOf(this.#entity))) as Bag };
  }
}

/** The lanes of a shape that keyframes are writing. */
export function drivenLanesOf(subject: Subject, { parts }: Shape): number[] {
  const paths = [...(subject.drivers ?? [])].flatMap(({ driven }) => driven.get(subject) ?? []);
  const isDriven = (lane: string): boolean =>
    paths.some((path) => lane === path || lane.startsWith(`${path}.`));
  return parts.flatMap(({ lanes, firstLane }) =>
    lanes.flatMap(({ path }, i) => (isDriven(path) ? firstLane + i : [])),
  );
}
