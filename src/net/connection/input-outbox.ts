import { MAX_TEXT_LENGTH, type ActionValues } from '../../sim/input/index.ts';
import { fittingLength, type InputField, type InputFormat } from './input-format.ts';
import type { InputFrame } from './input-packet.ts';

/** A client's frames that the server has yet to acknowledge. Every packet carries them all, so a loss costs no round trip. */
export class InputOutbox {
  /** The number of the first of `frames`. */
  first = 0;
  readonly frames: InputFrame[] = [];
  /** Hears of an action whose value had to be shortened. */
  onExcess: ((field: InputField) => void) | undefined;
  readonly #format: InputFormat;
  /** By value: text that found no room in its own tick. */
  readonly #typed: string[];

  constructor(format: InputFormat) {
    this.#format = format;
    this.#typed = format.idle.map(() => '');
  }

  /** Returns the values as the server will run them. */
  conform(given: ActionValues): ActionValues {
    const values = given.slice();
    const excessive = this.#format.conform(values);
    if (excessive) this.onExcess?.(excessive);
    // All the text actions share one's length, so that a frame always fits a packet.
    let room = MAX_TEXT_LENGTH;
    for (const { sort, at } of this.#format.fields) {
      if (sort !== 'text') continue;
      const text = `${this.#typed[at]}${values[at]}`;
      const length = fittingLength(text, room);
      values[at] = text.slice(0, length);
      this.#typed[at] = text.slice(length);
      room -= length;
    }
    return values;
  }

  /** Takes values that `conform` gave. */
  add(tick: number, values: ActionValues, behind: number): void {
    this.frames.push({ tick, values, behind });
  }

  /** The server has this many frames. */
  acknowledge(received: number): void {
    this.first += this.frames.splice(0, Math.max(received - this.first, 0)).length;
  }
}
