import type { ActionMap } from '../../devices/index.ts';

export type HeldValue = true | number | { readonly x: number; readonly y: number };

/** What one player's on-screen controls give their actions. Of several that hold one action, the latest counts. */
export class Holds {
  readonly #controls: ActionMap;
  readonly #player: number;
  readonly #held = new Map<object, { readonly action: string; readonly value: HeldValue }>();

  constructor(controls: ActionMap, player: number) {
    this.#controls = controls;
    this.#player = player;
  }

  hold(holder: object, action: string, value: HeldValue): void {
    this.#held.delete(holder);
    this.#held.set(holder, { action, value });
    this.#controls.set(action, value, this.#player);
  }

  /** Only a finger that is `lifted` counts as a button's release. */
  letGo(holder: object, lifted: boolean): void {
    const ended = this.#held.get(holder);
    if (!ended) return;
    this.#held.delete(holder);
    const { action, value } = ended;
    const other = [...this.#held.values()].findLast((one) => one.action === action);
    if (other) return this.#controls.set(action, other.value, this.#player);
    if (lifted && value === true) this.#controls.set(action, false, this.#player);
    this.#controls.clear(action, this.#player);
  }
}
