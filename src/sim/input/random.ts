import type { Random } from '../../core/math/index.ts';
import type { AnyActions } from './actions.ts';
import type { Action, ActionSpec } from './declarations.ts';
import { ScriptedActions } from './scripted.ts';
import type { ActionValues, VectorInput } from './values.ts';

export interface RandomActionsOptions {
  /** Pointers stay within this many world units of the origin, along each axis. Defaults to 10. */
  readonly pointerRange?: number;
}

/** With an accent and a character of two code units, which text handling often gets wrong. */
const CHARACTERS = [...'aeinorstAZ019 .-é😀'];

/** One player who plays at random. Like a person, they hold things for a while, and sometimes rest. */
export class RandomActions {
  readonly #script: ScriptedActions<ActionSpec>;
  readonly #random: Random;
  readonly #pointerRange: number;
  readonly #plans: { readonly name: string; readonly action: Action; ticksLeft: number }[];

  constructor(actions: AnyActions, random: Random, { pointerRange = 10 }: RandomActionsOptions = {}) {
    this.#script = new ScriptedActions(actions);
    this.#random = random;
    this.#pointerRange = pointerRange;
    this.#plans = Object.entries(actions.spec).map(([name, action]) => ({ name, action, ticksLeft: 0 }));
  }

  /** Call once for each tick. */
  sample(): ActionValues {
    for (const plan of this.#plans) {
      if (--plan.ticksLeft > 0) continue;
      this.#change(plan.name, plan.action);
      plan.ticksLeft = this.#random.integer(1, this.#random.chance(0.5) ? 8 : 60);
    }
    return this.#script.sample();
  }

  #change(name: string, action: Action): void {
    const random = this.#random;
    const script = this.#script;
    const range = this.#pointerRange;
    if (action.kind === 'button') script.hold(name, random.chance(0.5));
    else if (action.kind === 'text') script.set(name, random.pick(CHARACTERS));
    else if (action.kind === 'pointer') {
      script.hold(name, { x: random.range(-range, range), y: random.range(-range, range) });
    } else if (random.chance(0.25)) script.release(name);
    else if (action.kind === 'axis2') script.hold(name, this.#vector(action.directions));
    else script.hold(name, random.chance(0.75) ? random.sign() : random.range(-1, 1));
  }

  /** Mostly what keys give, and sometimes what only a stick can. */
  #vector(directions: 4 | 8 | undefined): VectorInput {
    const random = this.#random;
    if (!directions && random.chance(0.25)) return random.inCircle();
    if (directions !== 4 && random.chance(0.5)) {
      return { x: random.sign() * Math.SQRT1_2, y: random.sign() * Math.SQRT1_2 };
    }
    return random.chance(0.5) ? { x: random.sign(), y: 0 } : { x: 0, y: random.sign() };
  }
}
