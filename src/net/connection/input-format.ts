import {
  IDLE,
  MAX_TEXT_LENGTH,
  type Action,
  type ActionValues,
  type AnyActions,
} from '../../sim/input/index.ts';
import { malformed, type BitReader, type BitWriter } from '../wire/index.ts';

/** In CSS pixels or wheel notches a tick: more than a hand can give. */
const MOST_MOTION = 4096;
/** Rounding to 32 bits can lengthen a vector by this share, and that mustn't count as too long. */
const ROUNDING = 1 + 1e-6;
const LARGEST_FLOAT = 3.4e38;

/** One action's place among a player's values, and what may be done with it. */
export interface InputField {
  readonly name: string;
  /** `level` says how things stand, and `motion` how far they moved since the tick before. */
  readonly sort: 'button' | 'level' | 'motion' | 'pointer' | 'text';
  readonly at: number;
  readonly width: number;
  /** The greatest length of its number or vector. */
  readonly limit: number;
}

/** A game's actions as they travel: their ranges, their precision and their bits. */
export class InputFormat {
  readonly fields: readonly InputField[];
  readonly idle: ActionValues;
  /** The sort of each value. */
  readonly #sorts: readonly InputField['sort'][];

  constructor({ spec, idle }: AnyActions) {
    let end = 0;
    this.idle = idle;
    this.fields = Object.entries(spec).map(([name, action]) => {
      const width = IDLE[action.kind].length;
      end += width;
      return { name, at: end - width, width, ...rangeOf(action) };
    });
    this.#sorts = this.fields.flatMap(({ sort, width }) => Array.from({ length: width }, () => sort));
  }

  /**
   * Brings numbers into range and to the wire's precision, in place. Doing it twice changes nothing more, so the
   * server runs exactly what an honest client predicted with. Returns an action that was out of range, if any was.
   */
  conform(values: (number | string)[]): InputField | undefined {
    let excessive: InputField | undefined;
    for (const field of this.fields) {
      const { sort, at, width, limit } = field;
      if (sort === 'button' || sort === 'text') continue;
      const x = clampToFloat(values[at] as number);
      const y = width === 2 ? clampToFloat(values[at + 1] as number) : 0;
      const scale = shareWithin(limit, x, y);
      if (scale < 1) excessive = field;
      values[at] = Math.fround(x * scale) + 0;
      if (width === 2) values[at + 1] = Math.fround(y * scale) + 0;
    }
    return excessive;
  }

  /** Writes conformed values as their changes from `previous`. */
  write(writer: BitWriter, values: ActionValues, previous: ActionValues): void {
    const changed = values.some((value, at) => value !== previous[at]);
    writer.bool(changed);
    for (let at = 0; changed && at < values.length; at++) {
      const value = values[at]!;
      writer.bool(value !== previous[at]);
      if (value === previous[at]) continue;
      if (typeof value === 'string') writer.string(value);
      else if (this.#sorts[at] === 'button') writer.bits(value, 3);
      else writer.number(value);
    }
  }

  /** Gives `previous` itself if nothing has changed. */
  read(reader: BitReader, previous: ActionValues): ActionValues {
    if (!reader.bool()) return previous;
    const values = previous.slice();
    for (let at = 0; at < values.length; at++) {
      if (!reader.bool()) continue;
      const sort = this.#sorts[at];
      if (sort === 'text') values[at] = reader.string(MAX_TEXT_LENGTH);
      else if (sort === 'button') values[at] = reader.bits(3);
      else if (!Number.isFinite((values[at] = reader.number()))) malformed('An action is not finite.');
    }
    this.conform(values);
    return values;
  }
}

/** The share of a vector that lies within a limit on its length. */
export function shareWithin(limit: number, x: number, y: number): number {
  const length = Math.sqrt(x * x + y * y);
  return length > limit * ROUNDING ? limit / length : 1;
}

/** How many of a text's first units fit in `room`, without splitting a character. */
export function fittingLength(text: string, room: number): number {
  if (text.length <= room) return text.length;
  return room > 0 && text.codePointAt(room - 1)! > 0xffff ? room - 1 : room;
}

function rangeOf(action: Action): Pick<InputField, 'sort' | 'limit'> {
  if (action.kind !== 'axis' && action.kind !== 'axis2') return { sort: action.kind, limit: Infinity };
  const moves = action.kind === 'axis' ? action.wheel : action.mouse;
  const limit = action.limit ?? 1 + (moves ? MOST_MOTION * Math.abs(action.sensitivity ?? 1) : 0);
  return { sort: moves ? 'motion' : 'level', limit };
}

function clampToFloat(value: number): number {
  return Math.fround(Math.min(Math.max(value, -LARGEST_FLOAT), LARGEST_FLOAT));
}
