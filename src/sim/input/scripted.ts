import { fail } from '../../core/errors/index.ts';
import type { Actions } from './actions.ts';
import type { ActionSpec } from './declarations.ts';
import {
  type ActionName,
  actionNamed,
  type ActionSetting,
  type ActionValues,
  DOWN,
  flattenSetting,
  IDLE,
  PRESSED,
  RELEASED,
} from './values.ts';

/** What follows the name in `hold`: a button needs no value. */
export type HoldArguments<
  Spec extends ActionSpec,
  Name extends keyof Spec,
> = 'button' extends Spec[Name]['kind']
  ? [value?: ActionSetting<Spec[Name]['kind']>]
  : [value: ActionSetting<Spec[Name]['kind']>];

/** One player's actions, played by code: a test or a bot. */
export class ScriptedActions<Spec extends ActionSpec> {
  readonly #spec: Spec;
  readonly #held = new Map<string, ActionValues>();
  readonly #once = new Map<string, ActionValues>();
  /** Buttons that went down anew since the last sample, even if that sample had them down too. */
  readonly #struck = new Set<string>();
  readonly #wasDown = new Set<string>();

  constructor(actions: Actions<Spec>) {
    this.#spec = actions.spec;
  }

  /** Keeps an action at a value until it is released. */
  hold<Name extends keyof Spec & string>(name: Name, ...[value]: HoldArguments<Spec, Name>): this {
    const { kind } = actionNamed(this.#spec, name);
    const values = flattenSetting(name, kind, value ?? true);
    if (kind === 'button' && values[0] && !this.#held.get(name)?.[0]) this.#struck.add(name);
    this.#held.set(name, values);
    return this;
  }

  release(name: keyof Spec & string): this {
    actionNamed(this.#spec, name);
    this.#held.delete(name);
    return this;
  }

  /** Presses a button for the next tick alone. Presses in neighbouring ticks each count. */
  press(name: ActionName<Spec, 'button'>): this {
    const { kind } = actionNamed(this.#spec, name);
    if (kind !== 'button') {
      fail('not-a-button', `The ${kind} action "${name}" can't be pressed.`, 'Use set() or hold().');
    }
    this.#struck.add(name);
    return this;
  }

  /** Gives an action a value for the next tick alone. */
  set<Name extends keyof Spec & string>(name: Name, value: ActionSetting<Spec[Name]['kind']>): this {
    this.#once.set(name, flattenSetting(name, actionNamed(this.#spec, name).kind, value));
    return this;
  }

  /** Call once for each tick. */
  sample(): ActionValues {
    const values = Object.entries(this.#spec).flatMap(([name, { kind }]) => {
      const current = this.#once.get(name) ?? this.#held.get(name) ?? IDLE[kind];
      return kind === 'button' ? this.#buttonBits(name, current[0] === DOWN) : current;
    });
    this.#once.clear();
    this.#struck.clear();
    return values;
  }

  #buttonBits(name: string, held: boolean): number {
    const struck = this.#struck.has(name);
    const wasDown = this.#wasDown.delete(name);
    if (!held && !struck) return wasDown ? RELEASED : 0;
    this.#wasDown.add(name);
    if (!wasDown) return DOWN | PRESSED;
    return struck ? DOWN | PRESSED | RELEASED : DOWN;
  }
}
