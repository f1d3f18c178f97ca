import { DOWN, MAX_TEXT_LENGTH, PRESSED, RELEASED, type ActionValues } from '../../sim/input/index.ts';
import { fittingLength, shareWithin, type InputField, type InputFormat } from './input-format.ts';
import type { InputFrame, InputPacket } from './input-packet.ts';

/** For this long a player with no input is taken to hold what they held. Then they let go. */
const HOLD_SECONDS = 0.25;
/** A frame for a tick further off than this can't be an honest clock's, and doesn't wait for its tick. */
const AHEAD_SECONDS = 2;
/** How many ticks' worth of presses, motion or text can be owed. A flood loses the rest. */
const MOST_OWED = 128;
const BOTH_EDGES = PRESSED | RELEASED;

/**
 * One player's input on the server. However much arrives, and however late, each tick takes one set of values. What
 * stands, such as a stick, comes from the newest frame that is due. What happens, such as a press, is owed until it has run.
 */
export class InputQueue {
  /** How many frames have arrived, which is the number of the next. */
  received = 0;
  /** How many ticks the player's view was behind the tick last taken. */
  behind = 0;
  /** How many ticks have been taken while the client was playing, and how many of those lacked their frame. */
  expected = 0;
  starved = 0;
  readonly #format: InputFormat;
  readonly #holdTicks: number;
  readonly #aheadTicks: number;
  /** In order of their ticks. */
  readonly #waiting: InputFrame[] = [];
  /** By value: what stands, or for motion and text what is owed. */
  readonly #state: (number | string)[];
  /** By value, for a button: its values with a press or a release that have yet to run. */
  readonly #edges: number[][];
  #away = true;
  #ticksWithout = 0;

  constructor(format: InputFormat, tickRate: number) {
    this.#format = format;
    this.#holdTicks = HOLD_SECONDS * tickRate;
    this.#aheadTicks = AHEAD_SECONDS * tickRate;
    this.#state = [...format.idle];
    this.#edges = format.idle.map(() => []);
  }

  /** How many frames wait for their ticks. */
  get length(): number {
    return this.#waiting.length;
  }

  /**
   * Takes in the frames that are new. Returns how many ticks the first of them had to spare, which is negative if it
   * was late, or undefined if that says nothing of the client's clock as it now runs.
   */
  receive({ away, first, frames }: InputPacket, nextTick: number): number | undefined {
    if (first > this.received || first + frames.length < this.received) return undefined;
    this.#away = away;
    const fresh = frames.slice(this.received - first);
    if (fresh.length === 0) return undefined;
    this.received += fresh.length;
    const waiting = this.#waiting;
    for (const frame of fresh) {
      // A clock that was set back, or is far ahead, leaves frames that no tick will take.
      const astray = frame.tick > nextTick + this.#aheadTicks;
      if (astray || frame.tick <= (waiting.at(-1)?.tick ?? -Infinity))
        for (const earlier of waiting.splice(0)) this.#owe(earlier);
      if (astray || (frame.tick < nextTick && waiting.length === 0)) this.#owe(frame, nextTick);
      else waiting.push(frame);
    }
    const unbroken = fresh.at(-1)!.tick - fresh[0]!.tick === fresh.length - 1;
    return unbroken && !away ? fresh[0]!.tick - nextTick : undefined;
  }

  /** Call it once for each tick, in order. */
  take(tick: number): ActionValues {
    const waiting = this.#waiting;
    let exact: InputFrame | undefined;
    while (waiting.length > 0 && waiting[0]!.tick <= tick) {
      const frame = waiting.shift()!;
      this.#owe(frame, tick);
      if (frame.tick === tick) exact = frame;
    }
    // While a later frame waits, the client has skipped this tick, and has no input for it to miss.
    const starved = !exact && !this.#away && waiting.length === 0;
    if (exact || starved) this.expected++;
    if (starved) this.starved++;
    if (!exact && (this.#away || this.#ticksWithout++ > this.#holdTicks)) this.#letGo();
    const values = this.#state.slice();
    for (const field of this.#format.fields) this.#pay(field, values);
    return values;
  }

  /** With `runsAt`, it is the frame whose view that tick will use. */
  #owe({ tick, values, behind }: InputFrame, runsAt?: number): void {
    const state = this.#state;
    for (const { sort, at, width, limit } of this.#format.fields) {
      for (let i = at; i < at + width; i++) {
        const value = values[i]!;
        if (sort === 'button') this.#oweButton(i, value as number);
        else if (sort === 'text') state[i] = `${state[i]}${value}`.slice(0, MOST_OWED * MAX_TEXT_LENGTH);
        else if (sort !== 'motion') state[i] = value;
        else {
          const most = MOST_OWED * limit;
          state[i] = Math.min(Math.max((state[i] as number) + (value as number), -most), most);
        }
      }
    }
    this.#ticksWithout = 0;
    if (runsAt !== undefined) this.behind = behind + Math.max(runsAt - tick, 0);
  }

  #oweButton(at: number, value: number): void {
    const edges = this.#edges[at]!;
    if (value & BOTH_EDGES && edges.length < MOST_OWED) edges.push(value);
    // With both edges, it ends as it began.
    if ((value & BOTH_EDGES) !== BOTH_EDGES) this.#state[at] = value & DOWN;
  }

  /** Puts one tick's share of what is owed into `values`. */
  #pay({ sort, at, width, limit }: InputField, values: (number | string)[]): void {
    const state = this.#state;
    if (sort === 'button') values[at] = this.#edges[at]!.shift() ?? values[at]!;
    else if (sort === 'text') {
      const text = state[at] as string;
      const length = fittingLength(text, MAX_TEXT_LENGTH);
      values[at] = text.slice(0, length);
      state[at] = text.slice(length);
    } else if (sort === 'motion') {
      const share = shareWithin(limit, state[at] as number, width === 2 ? (state[at + 1] as number) : 0);
      for (let i = at; i < at + width; i++) {
        values[i] = (state[i] as number) * share;
        state[i] = (state[i] as number) - (values[i] as number);
      }
    }
  }

  /** As when a page loses the focus, buttons come up with no release. A pointer stays where it is. */
  #letGo(): void {
    for (const { sort, at, width } of this.#format.fields)
      if (sort === 'button' || sort === 'level') this.#state.fill(0, at, at + width);
  }
}
