import { nestingOf, TOKEN, tokensOf } from './tokens.ts';

/** What a language's rules say of the names in some tokens. */
export interface Naming {
  /** The places of the tokens that declare a name. */
  readonly declarations: ReadonlySet<number>;
  /** The places of words that belong to the language, though something else may be named alike. */
  readonly fixed: ReadonlySet<number>;
  /** Whether a declared name must stay as it is. */
  isKept(name: string): boolean;
}

/** Swizzles, and the members of what built-in functions return. */
const BUILT_IN_MEMBER = /^(?:[xyzw]{1,4}|[rgba]{1,4}|fract|whole|exp|old_value|exchanged)$/;
const SHORT_KEYWORDS = ['as', 'do', 'fn', 'if', 'in', 'of'];
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();

/** Hands out short names, each once. */
class Names {
  readonly given = new Map<string, string>();
  readonly #initials: string;
  readonly #taken: ReadonlySet<string>;
  #count = 0;

  constructor(initials: string, taken: ReadonlySet<string>) {
    this.#initials = initials;
    this.#taken = taken;
  }

  add(name: string): void {
    while (!this.given.has(name)) {
      const round = Math.floor(this.#count / this.#initials.length);
      const ending = round === 0 ? '' : (LOWER[round - 1] ?? `_${round}`);
      const short = this.#initials[this.#count++ % this.#initials.length] + ending;
      if (!this.#taken.has(short)) this.given.set(name, short);
    }
  }
}

/**
 * Globals and members take capitals, and each function's locals take small letters afresh, which
 * compresses best. Within a function unlike names stay unlike, so scopes need no following.
 */
export function shortenNames(source: string, namingOf: (tokens: readonly string[]) => Naming): string {
  const tokens = tokensOf(source);
  const { declarations, fixed, isKept } = namingOf(tokens);
  const taken = new Set([...SHORT_KEYWORDS, ...tokens.filter(isKept)]);
  const [globals, members] = [new Names(UPPER, taken), new Names(UPPER, taken)];

  const places = placesOf(tokens);
  for (const at of declarations) {
    const { depth, isInStruct } = places[at]!;
    if (isInStruct && !BUILT_IN_MEMBER.test(tokens[at]!)) members.add(tokens[at]!);
    if (depth === 0 && !isKept(tokens[at]!)) globals.add(tokens[at]!);
  }
  const locals: Names[] = [];
  for (const at of declarations) {
    const { depth, isInStruct, declaration } = places[at]!;
    const name = tokens[at]!;
    if (depth > 0 && !isInStruct && !isKept(name) && !globals.given.has(name))
      (locals[declaration] ??= new Names(LOWER, taken)).add(name);
  }

  let at = -1;
  return source.replace(TOKEN, (token) => {
    const { isInStruct, declaration } = places[++at]!;
    if (fixed.has(at)) return token;
    if (tokens[at - 1] === '.' || (isInStruct && declarations.has(at)))
      return members.given.get(token) ?? token;
    // No local can be called, so this is the built-in function that one is named after.
    const local = tokens[at + 1] === '(' ? undefined : locals[declaration]?.given.get(token);
    return local ?? globals.given.get(token) ?? token;
  });
}

interface Place {
  /** The number of the top-level declaration that it is in. */
  readonly declaration: number;
  readonly depth: number;
  readonly isInStruct: boolean;
}

function placesOf(tokens: readonly string[]): Place[] {
  let [declaration, depth, isStruct] = [0, 0, false];
  return tokens.map((token) => {
    const place = { declaration, depth, isInStruct: isStruct && depth > 0 };
    depth += nestingOf(token);
    isStruct ||= token === 'struct';
    if (depth === 0 && (token === '}' || token === ';')) [declaration, isStruct] = [declaration + 1, false];
    return place;
  });
}
