import { fail } from '../errors/index.ts';

export const NUMBER_STYLES = {
  integer: { maximumFractionDigits: 0 },
  percent: { style: 'percent' },
  compact: { notation: 'compact' },
} as const;

export interface Placeholder {
  readonly name: string;
  readonly kind: 'text' | 'number' | 'plural' | 'selectordinal' | 'select';
  readonly style?: keyof typeof NUMBER_STYLES;
  /** It always has `other`. */
  readonly cases?: ReadonlyMap<string, Message>;
}

export type Message = readonly (string | Placeholder)[];

const MAX_DEPTH = 8;
const HEAD = /\s*([\p{L}\p{N}_]+)\s*(?:,\s*(\w+)\s*(?:,\s*)?)?/uy;
const STYLE = /(\w*)\s*\}/y;
const CASE = /\s*(=-?\d+(?:\.\d+)?|[\p{L}\p{N}_-]+)\s*\{/uy;
const END = /\s*\}/y;
/** An apostrophe quotes only where it stands before something that would otherwise be read. */
const QUOTED = /''|'([{}](?:[^']|'')*)('?)/y;
const QUOTED_IN_PLURAL = /''|'([{}#](?:[^']|'')*)('?)/y;
/** One that ends a word, as in `l'{item}`, is only itself. `''` and `'{'` keep their meaning there. */
const ELISION = /(?<=[\p{L}\p{M}])'(?!'|[{}#]+')/uy;
const INSIDE_WORD = /(?<=[\p{L}\p{M}]')\p{L}/uy;
const PLURAL_CASE = /^(?:=.*|zero|one|two|few|many|other)$/;

/** Reads ICU's message syntax: placeholders, numbers, plurals, ordinals and selects. */
export function parseMessage(text: string): Message {
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found;
  }

  function refuse(problem: string, remedy = "Write {name}, or '{' for a brace itself."): never {
    return fail('message-invalid', `${problem}, at character ${at + 1}.`, remedy);
  }

  function readQuoted(count: string | undefined): string | undefined {
    if (take(ELISION)) return "'";
    const start = at;
    const found = take(count ? QUOTED_IN_PLURAL : QUOTED);
    if (!found) return undefined;
    const [, quoted, closing] = found;
    if (quoted === undefined) return "'";
    // The apostrophe of a later word was not meant to close it.
    if (closing && !take(INSIDE_WORD)) return quoted.replaceAll("''", "'");
    at = start;
    return refuse(
      `the apostrophe before "${quoted[0]}" opens a quote that is not closed`,
      "Write '' for an apostrophe, or '{' for a brace itself.",
    );
  }

  /** `count` is the placeholder that `#` stands for. */
  function readParts(depth: number, count: string | undefined): Message {
    const parts: (string | Placeholder)[] = [];
    let plain = '';
    while (at < text.length && text[at] !== '}') {
      const quoted = readQuoted(count);
      const next = quoted ?? text[at++]!;
      if (!quoted && (next === '{' || (next === '#' && count))) {
        parts.push(plain, next === '{' ? readPlaceholder(depth, count) : { name: count!, kind: 'number' });
        plain = '';
      } else plain += next;
    }
    return [...parts, plain].filter(Boolean);
  }

  function readPlaceholder(depth: number, count: string | undefined): Placeholder {
    const [, name = '', kind] = take(HEAD) ?? refuse('a placeholder has no name');
    if (!kind) return take(END) ? { name, kind: 'text' } : refuse(`{${name} is not closed`);
    if (kind === 'number') {
      const style = take(STYLE)?.[1];
      if (style === '') return { name, kind };
      if (style && Object.hasOwn(NUMBER_STYLES, style)) return { name, kind, style } as Placeholder;
      refuse(`{${name}} has no known style`, 'Use integer, percent or compact, or none.');
    }
    if (kind !== 'plural' && kind !== 'selectordinal' && kind !== 'select')
      refuse(`there is no kind of placeholder "${kind}"`, 'Use number, plural, selectordinal or select.');
    if (depth === MAX_DEPTH) refuse(`cases are nested more than ${MAX_DEPTH} deep`, 'Split the message.');
    const example = 'Write {n, plural, one {# line} other {# lines}}.';
    const cases = new Map<string, Message>();
    for (let found; (found = take(CASE));) {
      const label = found[1]!;
      if (cases.has(label)) refuse(`the case "${label}" is given twice`, 'Keep one.');
      if (kind !== 'select' && !PLURAL_CASE.test(label))
        refuse(`"${label}" is no plural form`, 'Use zero, one, two, few, many, other, or a number as in =0.');
      cases.set(label, readParts(depth + 1, kind === 'select' ? count : name));
      if (!take(END)) refuse(`the case "${label}" is not closed`, example);
    }
    if (!take(END)) refuse(`{${name} is not closed`, example);
    if (!cases.has('other')) refuse(`{${name}} has no case "other"`, example);
    return { name, kind, cases };
  }

  const message = readParts(0, undefined);
  if (at < text.length) refuse('a "}" closes nothing');
  return message;
}

/** Every placeholder, nested ones included. */
export function placeholdersOf(message: Message): Placeholder[] {
  return message.flatMap((part) =>
    typeof part === 'string' ? [] : [part, ...[...(part.cases?.values() ?? [])].flatMap(placeholdersOf)],
  );
}
