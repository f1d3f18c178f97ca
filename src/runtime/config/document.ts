import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { fail, suggest } from '../../core/errors/index.ts';
import {
  formatPath,
  Intake,
  OptionalSchema,
  StructSchema,
  type Bag,
  type Path,
  type Schema,
} from '../../core/schema/index.ts';

/** The parser recurses, so deeper nesting is refused before it runs. */
const MAX_NESTING = 64;

const SYNTAX_PROBLEMS: Record<string, string> = {
  InvalidCharacter: 'text holds a raw tab or control character',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
  UnexpectedEndOfString: 'text has no closing quote',
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'a name in double quotes is missing',
  EndOfFileExpected: 'there is more after the end',
};

/** A JSON file that a person wrote. It may have a BOM, comments and trailing commas. */
export class JsonDocument {
  readonly value: unknown;
  readonly #name: string;
  readonly #text: string;
  readonly #tree: Node;

  /** `name` is how errors call the file. */
  constructor(name: string, bytes: Uint8Array) {
    this.#name = name;
    try {
      this.#text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    } catch (cause) {
      fail('file-encoding', `${name} is not UTF-8 text.`, 'Save it as UTF-8.', { cause });
    }
    this.#checkNesting();
    const errors: ParseError[] = [];
    this.#tree = parseTree(this.#text, errors, { allowTrailingComma: true })!;
    if (errors[0]) {
      const { error, offset, length } = errors[0];
      const problem = SYNTAX_PROBLEMS[printParseErrorCode(error)];
      if (problem) fail('json-syntax', `${this.#place(offset)} ${problem}.`, 'Correct the JSON.');
      const found = this.#text.slice(offset, offset + Math.min(length, 40));
      const remedy = 'Write numbers in plain digits, and names and text in straight double quotes.';
      fail('json-syntax', `${this.#place(offset)} ${found} is not JSON.`, remedy);
    }
    this.#checkRepeats(this.#tree);
    this.value = getNodeValue(this.#tree);
  }

  /** The value, checked and with defaults filled in. */
  accept<Value>(schema: Schema<Value, unknown>): Value {
    return new DocumentIntake(this).whole(schema, this.value);
  }

  /** Throws an error placed at the field with this path, or at its nearest parent that was written. */
  reject(path: Path, code: string, problem: string, remedy: string): never {
    let node: Node | undefined;
    for (let length = path.length; !node; length--)
      node = findNodeAtLocation(this.#tree, path.slice(0, length));
    const { offset } = node.parent?.type === 'property' ? node.parent : node;
    const field = path.length === 0 ? '' : `${formatPath('', path).replace(/^\./, '')}: `;
    return fail(code, `${this.#place(offset)} ${field}${problem}`, remedy);
  }

  #place(offset: number): string {
    const lines = this.#text.slice(0, offset).split(/\r\n?|\n/);
    return `${this.#name}:${lines.length}:${lines.at(-1)!.length + 1}`;
  }

  #checkNesting(): void {
    const scanner = createScanner(this.#text, true);
    let depth = 0;
    while (scanner.getPosition() < this.#text.length) {
      scanner.scan();
      const first = this.#text[scanner.getTokenOffset()];
      if (first === '}' || first === ']') depth = Math.max(0, depth - 1);
      else if ((first === '{' || first === '[') && ++depth > MAX_NESTING) {
        const problem = `${this.#place(scanner.getTokenOffset())} nested more than ${MAX_NESTING} deep.`;
        fail('value-too-deep', problem, 'Flatten it.');
      }
    }
  }

  #checkRepeats({ type, children = [] }: Node): void {
    const seen = new Set<unknown>();
    for (const child of children) {
      if (type === 'object') {
        const key: unknown = child.children![0]!.value;
        if (seen.has(key)) {
          fail(
            'field-repeated',
            `${this.#place(child.offset)} ${JSON.stringify(key)} is given twice.`,
            'Keep one.',
          );
        }
        seen.add(key);
      }
      this.#checkRepeats(child);
    }
  }
}

/** Turns the path of a schema's complaint into a line and column. */
class DocumentIntake extends Intake {
  readonly #document: JsonDocument;
  readonly #path: (string | number)[] = [];

  constructor(document: JsonDocument) {
    super('', { strict: true, encoded: true });
    this.#document = document;
  }

  whole<Value>(schema: Pick<Schema<Value, unknown>, 'accept'>, input: unknown): Value {
    const inner = schema instanceof OptionalSchema ? schema.present : schema;
    if (inner instanceof StructSchema && input !== null) {
      // A struct would complain at its own start, which can be far from the misspelt name.
      const unknown = Object.keys(inner.expand(input, this) as Bag).find((key) => !inner.names.includes(key));
      if (unknown !== undefined) {
        const path = [...this.#path, unknown];
        this.#document.reject(path, 'field-unknown', 'no such field.', suggest(unknown, inner.names));
      }
    }
    return schema.accept(input, this);
  }

  override part<Value>(
    key: string | number,
    schema: Pick<Schema<Value, unknown>, 'accept'>,
    input: unknown,
  ): Value {
    this.#path.push(key);
    const value = this.whole(schema, input);
    this.#path.pop();
    return value;
  }

  override reject(problem: string, remedy: string, code = 'value-invalid'): never {
    return this.#document.reject(this.#path, code, problem, remedy);
  }
}
