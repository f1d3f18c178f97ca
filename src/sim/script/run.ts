import type { Component, Writing } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { number, string, struct, type Bag, type Entity } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';
import { placesField, type Given, type Node, type Place } from './step.ts';

/** Beyond this, a loop of steps that take no time would hang the tick. */
const MAX_STEPS = 100_000;

export const sequenceFields = () => ({
  label: string('', { about: 'Set by the engine to the last label that it passed.' }),
  /** The engine's record of its position. A tick in which no step begins or ends changes only the clock. */
  last: struct({
    /** The seconds that it has run for. */
    clock: number(),
    /** That of the steps which `places` refers to, or empty until it begins. */
    outline: string(),
    places: placesField(),
  }),
});

export type SequenceKind = Component<ReturnType<typeof sequenceFields>>;

/** Moves one entity's sequence on. One serves many entities in turn. */
export class Run {
  readonly tick: Tick;
  self!: Writing<SequenceKind>;
  entity!: Entity;
  /** The clock before and after this advance. */
  before = 0;
  now = 0;
  /** While an event is being heard, which takes no time: the step that it has ended. */
  heard: Node | undefined;
  /** Replaced and never changed, so that it is the stored list itself until the position moves. */
  places: readonly Place[] = [];
  readonly #kind: SequenceKind;
  readonly #nodes: readonly Node[];
  #stored: readonly Place[] = [];
  #begun = 0;

  constructor(tick: Tick, kind: SequenceKind, nodes: readonly Node[]) {
    this.tick = tick;
    this.#kind = kind;
    this.#nodes = nodes;
  }

  /** Whether a callback has removed the sequence, despawned its entity, or added it afresh. */
  get isHalted(): boolean {
    return !this.tick.has(this.entity, this.#kind) || this.self.last.outline === '';
  }

  load(self: Writing<SequenceKind>, entity: Entity, dt: number): void {
    this.self = self;
    this.entity = entity;
    this.before = self.last.clock;
    this.now = self.last.clock = this.before + dt;
    // A writing accessor would make a draft of it.
    this.places = this.#stored = this.tick.get(entity, this.#kind).last.places;
    this.#begun = 0;
  }

  store(): void {
    if (this.places !== this.#stored) this.self.last.places = this.places as never;
  }

  resolve<Value>(given: Given<never, Value>): Value {
    if (typeof given !== 'function') return given;
    return (given as (tick: Tick, self: Bag, entity: Entity) => Value)(this.tick, this.self, this.entity);
  }

  placeOf({ index }: Node): Place | undefined {
    const places = this.places;
    for (let i = 0; i < places.length; i++) if (places[i]!.step === index) return places[i];
    return undefined;
  }

  /** The one child of a series, a branch or a loop that is under way. */
  childOf(node: Node): Node | undefined {
    const places = this.places;
    for (let i = 0; i < places.length; i++) {
      const child = this.#nodes[places[i]!.step];
      if (child?.parent === node) return child;
    }
    return undefined;
  }

  /** When a step that has nothing to wait for ends. */
  startOf(node: Node): number {
    return Math.max(this.placeOf(node)!.since, this.before);
  }

  open(node: Node, since: number): void {
    this.places = [...this.places, placeAt(node, since)];
  }

  update({ index }: Node, changes: Partial<Place>): void {
    const places = [...this.places];
    const at = places.findIndex(({ step }) => step === index);
    if (at < 0) return;
    const { step, since, begun, value, target, motion } = places[at]!;
    // Spreading a frozen object is several times as slow.
    places[at] = Object.assign({ step, since, begun, value, target, motion }, changes);
    this.places = places;
  }

  /** Whether all that is under way only waits, so that advancing would change nothing. */
  get isWaiting(): boolean {
    const places = this.places;
    for (let i = 0; i < places.length; i++) {
      const place = places[i]!;
      const node = this.#nodes[place.step];
      if (!place.begun || !node) return false;
      if (!(node.step.children ? this.childOf(node) : node.step.isWaiting?.(this, place))) return false;
    }
    return places.length > 0;
  }

  /** Takes an open step as far as it goes. Gives the time at which it ended, if it has. */
  advance(node: Node): number | undefined {
    const { step } = node;
    const { heard } = this;
    const { begun, since } = this.placeOf(node)!;
    if (begun && heard && !(heard.index >= node.index && heard.index < node.end)) return undefined;
    if (!begun) {
      if (++this.#begun > MAX_STEPS) {
        const problem = `"${this.#kind.name}" has taken over ${MAX_STEPS} steps in one tick.`;
        fail('sequence-runaway', problem, 'Give its loop a step that takes time, or fewer passes.');
      }
      this.update(node, { begun: true });
      step.begin?.(this, node, since);
      if (this.isHalted) return undefined;
    }
    const ended = step.advance(this, node, !begun);
    if (ended === undefined || this.isHalted) return undefined;
    this.#close(node);
    return this.isHalted ? undefined : ended;
  }

  #close({ index, end }: Node): void {
    const [closed, kept]: [Place[], Place[]] = [[], []];
    const places = this.places;
    for (let i = 0; i < places.length; i++) {
      const place = places[i]!;
      (place.step >= index && place.step < end ? closed : kept).push(place);
    }
    this.places = kept;
    for (const { step, begun } of closed) if (begun && !this.isHalted) this.#nodes[step]!.step.end?.(this);
  }
}

/** A step that has been reached, and is yet to begin. */
export function placeAt({ index }: Node, since: number): Place {
  return { step: index, since, begun: false, value: 0, target: null, motion: null };
}
