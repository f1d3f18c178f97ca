import { NUMBER_STYLES, type Message, type Placeholder } from '../../core/formats/index.ts';

export type MessageValues = Readonly<Record<string, string | number | boolean | undefined>>;

/** The blocks of Hebrew, Arabic and their kin, and the marks that override direction. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202a-\u202e\u2066-\u2069]/;
const ISOLATES = /[\u2066-\u2069]/g;

/** Fills in messages by one language's rules. */
export class Formatter {
  readonly #language: string;
  readonly #rightToLeft: boolean;
  readonly #numbers = new Map<string, Intl.NumberFormat>();
  readonly #plurals: { plural?: Intl.PluralRules; selectordinal?: Intl.PluralRules } = {};

  constructor(language: string, rightToLeft: boolean) {
    this.#language = language;
    this.#rightToLeft = rightToLeft;
  }

  number(value: number, options?: Intl.NumberFormatOptions): string {
    const key = options ? JSON.stringify(options) : '';
    let format = this.#numbers.get(key);
    if (!format) this.#numbers.set(key, (format = new Intl.NumberFormat(this.#language, options)));
    // Adding 0 turns −0, which would show its sign, into 0.
    return format.format(value + 0);
  }

  /** A value is never read as a message. `onMissing` hears of each placeholder that has none. */
  format(message: Message, values: MessageValues | undefined, onMissing: (name: string) => void): string {
    let text = '';
    for (const part of message) {
      if (typeof part === 'string') {
        text += part;
        continue;
      }
      const value = values && Object.hasOwn(values, part.name) ? values[part.name] : undefined;
      if (value === undefined) onMissing(part.name);
      if (part.cases) text += this.format(this.#caseOf(part, value), values, onMissing);
      else if (typeof value === 'number') text += this.number(value, part.style && NUMBER_STYLES[part.style]);
      else text += value === undefined ? `{${part.name}}` : this.#isolated(String(value));
    }
    return text;
  }

  #caseOf({ kind, cases }: Placeholder, value: MessageValues[string]): Message {
    if (kind === 'select') return cases!.get(String(value)) ?? cases!.get('other')!;
    const type = kind === 'plural' ? 'cardinal' : 'ordinal';
    const rules = (this.#plurals[kind as 'plural'] ??= new Intl.PluralRules(this.#language, { type }));
    return cases!.get(`=${value}`) ?? cases!.get(rules.select(Number(value))) ?? cases!.get('other')!;
  }

  /** Keeps a name in another direction from reordering the sentence around it. */
  #isolated(value: string): string {
    return this.#rightToLeft || RIGHT_TO_LEFT.test(value)
      ? `\u2068${value.replace(ISOLATES, '')}\u2069`
      : value;
  }
}
