import MagicString, { type SourceMap } from 'magic-string';
import type { Node } from '../field-loops/syntax.ts';
import { RUNTIME, RUNTIME_PART } from './runtime.ts';
import type { Script } from './script.ts';

/** Changes to a script. Make those of a node before those of its children. */
export class Edits {
  readonly text: MagicString;
  readonly #script: Script;
  /** Starts each name that is added, and occurs nowhere in the script. */
  readonly #prefix: string;
  readonly #imports = new Set<string>();
  readonly #declarations = new Set<string>();

  constructor(script: Script) {
    this.#script = script;
    this.text = new MagicString(script.source);
    this.#prefix = '$portable_';
    while (script.source.includes(this.#prefix)) this.#prefix += '_';
  }

  /** With a space before it, since it may follow a keyword in minified code. */
  name(name: string): string {
    return ` ${this.#prefix}${name}`;
  }

  /** The local name of an export of the runtime. */
  use(name: string): string {
    this.#imports.add(name);
    return this.name(name);
  }

  /** Adds a statement at the top, once. */
  declare(statement: string): void {
    this.#declarations.add(statement);
  }

  replace(node: Node, text: string): void {
    this.text.update(node.start, node.end, `${keyBefore(node)}${text}`);
  }

  /** Passes a value through a function, wherever the value stands. */
  wrap(node: Node, callee: string, ...rest: string[]): void {
    const [open, close] = isConstructed(node) ? '()' : ['', ''];
    this.text.appendRight(node.start, `${open}${callee}(`);
    this.text.prependLeft(node.end, `${rest.map((argument) => `, ${argument}`).join('')})${close}`);
  }

  /** `bundled` says that a bundler reads the result, which refuses an `import` in CommonJS. */
  finish(file: string, bundled: boolean): { code: string; map: SourceMap } | undefined {
    if (!this.text.hasChanged()) return undefined;
    const names = [...this.#imports].sort();
    const bindings = (link: string): string => names.map((name) => name + link + this.name(name)).join(', ');
    let imports = `import { ${bindings(' as')} } from '${RUNTIME}';`;
    if (bundled && !this.#script.isModule)
      imports = `var { ${bindings(':')} } = require('${RUNTIME_PART}${names.join('-')}');`;
    if (names.length === 0) imports = '';
    const { start } = this.#script.program.body.find((one) => !('directive' in one && one.directive))!;
    this.text.prependRight(start, `;${imports}${[...this.#declarations].join('')}`);
    const map = this.text.generateMap({ source: file, hires: 'boundary', includeContent: true });
    return { code: this.text.toString(), map };
  }
}

/** `{ Math }` needs its key spelt out. */
function keyBefore(node: Node): string {
  return node.type === 'Identifier' && node.parent?.type === 'Property' && node.parent.shorthand
    ? `${node.name}:`
    : '';
}

/** After `new`, a call would give its arguments to the constructor. */
function isConstructed(node: Node): boolean {
  const parent = node.parent!;
  if (parent.type === 'MemberExpression') return parent.object === node && isConstructed(parent);
  return parent.type === 'NewExpression' && parent.callee === node;
}
