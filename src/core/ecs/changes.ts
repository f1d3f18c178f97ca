import { SlotSet } from './slot-set.ts';

/**
 * Which slots have changed in one component since `clear`, for an observer outside the simulation.
 * It goes by what was declared: a slot counts as written once a writing accessor or column covers it.
 */
export class Changes {
  /** Gained the component. The slot may belong to another entity than before. */
  readonly added: SlotSet = new SlotSet();
  /** Gained it, or may hold other values. */
  readonly written: SlotSet = new SlotSet();
  /** Lost it at some point, whether or not it has it now. */
  readonly removed: SlotSet = new SlotSet();
  readonly #observers: Changes[];

  constructor(observers: Changes[]) {
    this.#observers = observers;
    observers.push(this);
  }

  clear(): void {
    this.added.clear();
    this.written.clear();
    this.removed.clear();
  }

  /** Ends the tracking, and its cost. */
  stop(): void {
    const index = this.#observers.indexOf(this);
    if (index >= 0) this.#observers.splice(index, 1);
  }
}
