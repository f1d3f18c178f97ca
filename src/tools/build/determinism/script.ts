import { parseSync, type ESTree } from 'vite';
import { childrenOf, isFunction, type Node } from '../field-loops/syntax.ts';

export type Name = Node & { readonly type: 'Identifier'; readonly name: string };

/** Syntax that says nothing about run time. */
const TYPE_ONLY =
  /^TS(?:Type(?:Annotation|Alias|Parameter)|Interface|DeclareFunction|ClassImplements|IndexSignature|Abstract)|^TS\w*(?:Type|TypeReference|TypeQuery|TypeLiteral|TypeOperator|Keyword)$/;
const BLOCK =
  /^(?:BlockStatement|For(?:In|Of)?Statement|SwitchStatement|CatchClause|ClassExpression|TSEnumBody)$/;

/** A file of JavaScript or TypeScript, with what each of its names refers to. Its nodes have `parent`s. */
export class Script {
  readonly source: string;
  readonly program: ESTree.Program;
  /** False if it has a syntax error, which the compiler reports. */
  readonly sound: boolean;
  readonly isModule: boolean;
  /** Parents before their children, and without types. */
  readonly nodes: Node[] = [];
  /** Each use of a variable, and the name that declares it, if the file does. */
  readonly uses = new Map<Name, Name | undefined>();
  readonly #scopes = new Map<Node, Map<string, Name>>();
  readonly #declaring = new Set<Node>();

  /** `name` decides the language, by its extension. */
  constructor(name: string, source: string) {
    let parsed = parseSync(name, source, { sourceType: 'unambiguous' });
    if (parsed.errors.length > 0) parsed = parseSync(name, source, { sourceType: 'commonjs' });
    this.source = source;
    this.program = parsed.program;
    this.sound = parsed.errors.length === 0;
    this.isModule = parsed.module.hasModuleSyntax;
    // Not recursive, since generated code can nest thousands deep.
    for (const waiting: Node[] = [this.program]; waiting.length > 0;) {
      const node = waiting.pop()!;
      this.nodes.push(node);
      this.#declareFrom(node);
      for (const child of childrenOf(node).toReversed())
        if (!isTypeOnly(child))
          waiting.push(Object.defineProperty(child, 'parent', { value: node, enumerable: false }));
    }
    for (const node of this.nodes) {
      if (node.type === 'Identifier' && !this.#declaring.has(node) && isVariable(node))
        this.uses.set(node, this.#declarationOf(node));
    }
  }

  get globals(): Name[] {
    return [...this.uses].flatMap(([use, declaration]) => (declaration ? [] : use));
  }

  usesOf(declaration: Node): Name[] {
    return [...this.uses].flatMap(([use, declared]) => (declared === declaration ? use : []));
  }

  /** The expressions that stand for one export of another module. */
  usesOfImport(specifier: string, name: string): Node[] {
    return this.nodes.flatMap((node): Node[] => {
      if (node.parent?.type !== 'ImportDeclaration' || node.parent.source.value !== specifier) return [];
      if (node.type === 'ImportSpecifier') return isNamed(node.imported, name) ? this.usesOf(node.local) : [];
      if (node.type !== 'ImportNamespaceSpecifier') return [];
      return this.usesOf(node.local).flatMap(({ parent }) =>
        parent?.type === 'MemberExpression' && !parent.computed && isNamed(parent.property, name)
          ? parent
          : [],
      );
    });
  }

  /** As `line:column`, both from 1. */
  placeOf({ start }: Node): string {
    const lines = this.source.slice(0, start).split('\n');
    return `${lines.length}:${lines.at(-1)!.length + 1}`;
  }

  #declareFrom(node: Node): void {
    if (node.type === 'VariableDeclaration') {
      const scope = enclosing(node, node.kind === 'var' ? holdsVars : holdsLets);
      for (const { id } of node.declarations) this.#declare(id, scope);
    } else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression')
      this.#declare(node.id, node);
    else if (node.type === 'CatchClause') this.#declare(node.param, node);
    else if (/^Import\w*Specifier$/.test(node.type) && 'local' in node)
      this.#declare(node.local, this.program);
    else if (/Declaration$|^TSEnumMember$/.test(node.type) && 'id' in node)
      this.#declare(node.id, enclosing(node, holdsLets));
    if (isFunction(node) && 'params' in node) for (const param of node.params) this.#declare(param, node);
  }

  #declare(pattern: Node | null, scope: Node): void {
    if (pattern?.type === 'Identifier') {
      this.#declaring.add(pattern);
      this.#scopes.set(
        scope,
        (this.#scopes.get(scope) ?? new Map<string, Name>()).set(pattern.name, pattern),
      );
    } else if (pattern?.type === 'AssignmentPattern') this.#declare(pattern.left, scope);
    else if (pattern?.type === 'Property') this.#declare(pattern.value, scope);
    else if (pattern && /Pattern$|^RestElement$|^TSParameterProperty$/.test(pattern.type))
      for (const part of childrenOf(pattern)) this.#declare(part, scope);
  }

  #declarationOf(use: Name): Name | undefined {
    for (let scope: Node | null | undefined = use.parent; scope; scope = scope.parent) {
      const declaration = this.#scopes.get(scope)?.get(use.name);
      if (declaration) return declaration;
    }
    return undefined;
  }
}

function isNamed(node: Node, name: string): boolean {
  return node.type === 'Identifier' && node.name === name;
}

function isTypeOnly(node: Node): boolean {
  const { importKind, exportKind } = node as { importKind?: string; exportKind?: string };
  // `declare const` counts as a declaration, though its statement is marked as a type when it is exported.
  return (
    TYPE_ONLY.test(node.type) ||
    importKind === 'type' ||
    (exportKind === 'type' && !('declaration' in node && node.declaration))
  );
}

function enclosing(node: Node, isScope: (node: Node) => boolean): Node {
  let scope = node.parent!;
  while (!isScope(scope)) scope = scope.parent!;
  return scope;
}

/** A function's body and not the function, since the defaults of its parameters can't see into the body. */
function holdsVars(node: Node): boolean {
  if (node.type === 'BlockStatement') return isFunction(node.parent!);
  return node.type === 'Program' || node.type === 'StaticBlock' || node.type === 'TSModuleBlock';
}

function holdsLets(node: Node): boolean {
  return BLOCK.test(node.type) || holdsVars(node);
}

/** As opposed to the name of a property, a label or an export. */
function isVariable(node: Name): boolean {
  const parent = node.parent as Node & { key?: Node; property?: Node; computed?: boolean };
  if (parent.key === node || parent.property === node) return parent.computed === true;
  return !/^(?:Labeled|Break|Continue)Statement$|Specifier$|^(?:MetaProperty|ExportAllDeclaration|TSQualifiedName|TSEmptyBodyFunctionExpression)$/.test(
    parent.type,
  );
}

/** Whether the expression is assigned to, or deleted, and not only read. */
export function isTarget(node: Node): boolean {
  const parent = node.parent!;
  if (parent.type === 'ParenthesizedExpression') return isTarget(parent);
  if (parent.type === 'UnaryExpression') return parent.operator === 'delete';
  if (parent.type === 'Property') return parent.value === node && parent.parent!.type === 'ObjectPattern';
  if (/^(?:Assignment\w+|For(?:In|Of)Statement)$/.test(parent.type))
    return 'left' in parent && parent.left === node;
  return /^(?:UpdateExpression|ArrayPattern|RestElement)$/.test(parent.type);
}
