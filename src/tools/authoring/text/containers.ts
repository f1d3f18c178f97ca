import { createScanner } from 'jsonc-parser';

/** One member of an object or item of a list, and the text around it. */
export interface Member {
  /** The blank space and comments before it. */
  readonly lead: string;
  /** In an object: its key, and the text from there to its value. */
  readonly key: string | undefined;
  readonly label: string;
  /** Where its value lies in the source. */
  readonly start: number;
  readonly end: number;
  /** What lies between its value and its comma. */
  readonly gap: string;
  /** The rest of its line, if it ends one. */
  readonly trail: string;
}

/** An object or a list, as it is written. */
export interface Container {
  readonly members: readonly Member[];
  /** The rest of the opening bracket's line, if that ends one. */
  readonly opening: string;
  /** What lies before the closing bracket. */
  readonly closing: string;
  readonly hasTrailingComma: boolean;
}

/** Blank space and comments up to the first line break that is in no comment. */
const REST_OF_LINE = /^(?:[ \t]|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:\/\/[^\r\n]*)?(?=[\r\n])/;

const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?\*\//y;

/** Where the value of a valid JSON text lies. */
export function rootSpan(source: string): { start: number; end: number } {
  const tokens = new Tokens(source, source.startsWith('\uFEFF') ? 1 : 0);
  return { start: tokens.start, end: tokens.skipValue() };
}

/** Splits the container whose bracket is at `start` in a valid JSON text, and none of those inside it. */
export function containerAt(source: string, start: number): Container {
  const tokens = new Tokens(source, start + 1);
  const members: Member[] = [];
  let lead = '';
  /** Divides what lies before the current token between the line behind and the member ahead. */
  const finishLine = (from: number): string => {
    const between = source.slice(from, tokens.start);
    const rest = REST_OF_LINE.exec(between)?.[0] ?? '';
    lead = between.slice(rest.length);
    return rest;
  };
  const opening = finishLine(start + 1);
  let hasComma = false;
  while (tokens.first !== '}' && tokens.first !== ']') {
    const labelStart = tokens.start;
    const key = source[start] === '{' ? tokens.takeKey() : undefined;
    const [valueStart, end] = [tokens.start, tokens.skipValue()];
    hasComma = tokens.first === ',';
    const gap = hasComma ? source.slice(end, tokens.start) : '';
    const behind = hasComma ? tokens.skipValue() : end;
    const label = source.slice(labelStart, valueStart);
    members.push({ lead, key, label, start: valueStart, end, gap, trail: finishLine(behind) });
  }
  return { members, opening, closing: lead, hasTrailingComma: hasComma };
}

class Tokens {
  readonly #source: string;
  readonly #scanner: ReturnType<typeof createScanner>;

  constructor(source: string, from: number) {
    this.#source = source;
    this.#scanner = createScanner(source, true);
    this.#scanner.setPosition(from);
    this.#scanner.scan();
  }

  get start(): number {
    return this.#scanner.getTokenOffset();
  }

  /** The current token's first character. */
  get first(): string | undefined {
    return this.#source[this.start];
  }

  /** Passes a key and its colon. */
  takeKey(): string {
    const key = this.#scanner.getTokenValue();
    this.#scanner.scan();
    this.#scanner.scan();
    return key;
  }

  /** Passes one token, or a whole container, and returns where it ends. */
  skipValue(): number {
    const { first } = this;
    if (first === '{' || first === '[') this.#scanner.setPosition(containerEnd(this.#source, this.start));
    const end = this.#scanner.getPosition();
    this.#scanner.scan();
    return end;
  }
}

/** Several times quicker than the scanner, which makes a string of every token. */
function containerEnd(source: string, start: number): number {
  for (let at = start, depth = 0; at < source.length; at++) {
    const char = source[at];
    if (char === '"') {
      while (++at < source.length && source[at] !== '"') if (source[at] === '\\') at++;
    } else if (char === '/') {
      COMMENT.lastIndex = at;
      if (COMMENT.test(source)) at = COMMENT.lastIndex - 1;
    } else if (char === '{' || char === '[') depth++;
    else if ((char === '}' || char === ']') && --depth === 0) return at + 1;
  }
  return source.length;
}
