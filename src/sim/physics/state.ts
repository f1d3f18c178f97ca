import {
  MAX_ENTITIES,
  participant,
  slotOf,
  type Participant,
  type ParticipantKind,
} from '../../core/ecs/index.ts';
import {
  boolean,
  entity,
  list,
  struct,
  type Hasher,
  type Intake,
  type Json,
} from '../../core/schema/index.ts';
import { Ledger, type Pair } from './ledger.ts';
import type { Image } from './rapier/image.ts';

export function keyOf({ a, b }: Pick<Pair, 'a' | 'b'>): number {
  return slotOf(a) * MAX_ENTITIES + slotOf(b);
}

/**
 * Rapier's world and the ledger, as a participant. All that Rapier computes reaches the components within a tick, so
 * the hash needn't read its memory. It does tell a world that was rebuilt from one that wasn't, as their futures differ.
 */
export abstract class State implements Participant {
  /** Since the bodies were last built from their components. */
  steps = 0;
  /** How many pairs touch. */
  contacts = 0;

  abstract get ledger(): Ledger;
  abstract freeze(): Checkpoint;

  hash(hasher: Hasher): void {
    hasher.number(this.steps);
    hasher.number(this.contacts);
  }

  /** The pairs that touch, so that after a load none begins again and none is left without its end. */
  encode(): Json {
    const pairs = Array.from(this.ledger.contacts.values(), ({ pair }) => pair);
    return Pairs.encode(pairs.sort((left, right) => keyOf(left) - keyOf(right)));
  }

  protected summarise(): void {
    this.steps = this.ledger.steps;
    this.contacts = this.ledger.contacts.size;
  }
}

/** A state that never changes. One that came from a file has no image. */
export class Checkpoint extends State {
  readonly #ledger: Ledger;
  readonly #image: Image | undefined;

  constructor(ledger: Ledger, image?: Image) {
    super();
    this.#ledger = ledger;
    this.#image = image;
    this.summarise();
  }

  get ledger(): Ledger {
    return this.#ledger;
  }

  get buffers(): readonly Int32Array[] | undefined {
    return this.#image?.pages;
  }

  get image(): Image | undefined {
    return this.#image;
  }

  freeze(): Checkpoint {
    return this;
  }
}

const Pairs = /* @__PURE__ */ (() =>
  list(struct({ a: entity(), b: entity(), bodyA: entity(), bodyB: entity(), trigger: boolean() })))();

export function stateKind(name: string): ParticipantKind {
  return participant(name, decode);
}

function decode(encoded: unknown, intake: Intake): Checkpoint {
  const ledger = new Ledger();
  for (const pair of Pairs.accept(encoded, intake) as Pair[])
    ledger.contacts.set(keyOf(pair), { pair, handles: [] });
  return new Checkpoint(ledger);
}
