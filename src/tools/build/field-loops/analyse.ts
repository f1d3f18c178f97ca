import type { ESTree } from 'vite';
import { isFunction, memberName, walk, type Node } from './syntax.ts';

/** One `at.x` or `body.velocity.x` in a callback. */
export interface FieldUse {
  readonly node: Node;
  readonly argument: number;
  readonly path: string;
  readonly written: boolean;
  /** The assignment that it is the target of. */
  readonly assignment?: ESTree.AssignmentExpression;
}

export interface Analysis {
  readonly context: string | undefined;
  readonly uses: readonly FieldUse[];
  /** The argument that is used as a value, as only the entity may be. */
  readonly whole: { readonly argument: number; readonly name: string } | undefined;
  readonly returns: readonly ESTree.ReturnStatement[];
}

/** Methods that are done with their callback when they return, so that it can't outlive the row that it reads. */
const IMMEDIATE = new Set(
  'each columns forEach map flatMap filter some every find findIndex findLast findLastIndex reduce sort toSorted'.split(
    ' ',
  ),
);

/** How a query's callback uses its arguments, or undefined if a loop over columns couldn't do the same. */
export function analyse(callback: ESTree.ArrowFunctionExpression, hasContext: boolean): Analysis | undefined {
  const names = callback.params.flatMap((param) => (param.type === 'Identifier' ? param.name : []));
  if (callback.async || names.length < callback.params.length) return undefined;
  const context = hasContext ? names.shift() : undefined;
  const uses: FieldUse[] = [];
  const wholes = new Set<number>();
  const returns: ESTree.ReturnStatement[] = [];
  let possible = true;

  walk(callback.body, (node, ancestors) => {
    const own = (): boolean => !ancestors.some(isFunction);
    if (node.type === 'ReturnStatement' && own()) returns.push(node);
    // A `var` would carry its value from one entity to the next.
    if (node.type === 'VariableDeclaration' && node.kind === 'var' && own()) possible = false;
    if (node.type !== 'Identifier' || !names.includes(node.name) || isName(node, ancestors.at(-1))) return;
    const argument = names.indexOf(node.name);
    const use = fieldUse(argument, [...ancestors, node]);
    if (use) uses.push(use);
    else wholes.add(argument);
  });

  // A shadowed argument shows up here too, since declaring a name uses it whole.
  if (
    !possible ||
    uses.length === 0 ||
    wholes.size > 1 ||
    uses.some(({ argument }) => wholes.has(argument))
  ) {
    return undefined;
  }
  const [whole] = Array.from(wholes, (argument) => ({ argument, name: names[argument]! }));
  return { context, uses, whole, returns };
}

/** A property's name, as opposed to a variable. */
function isName(node: Node, parent: Node | undefined): boolean {
  if (parent?.type === 'MemberExpression') return parent.property === node && !parent.computed;
  return parent?.type === 'Property' && parent.key === node && !parent.computed && !parent.shorthand;
}

/** `line` runs from the callback's body down to the argument's name. */
function fieldUse(argument: number, line: readonly Node[]): FieldUse | undefined {
  const path: string[] = [];
  let at = line.length - 1;
  for (; at > 0; at--) {
    const [above, member] = [line[at - 2], line[at - 1]!];
    const name = memberName(member);
    const called =
      (above?.type === 'CallExpression' && above.callee === member) ||
      above?.type === 'TaggedTemplateExpression';
    if (name === undefined || called || (member as ESTree.MemberExpression).optional) break;
    path.push(name);
  }
  if (path.length === 0 || line.some((node, i) => isFunction(node) && !isImmediate(node, line[i - 1])))
    return undefined;

  const [outer, parent, node] = [line[at - 2], line[at - 1], line[at]!];
  const use = { node, argument, path: path.join('.'), written: false };
  if (parent?.type === 'UpdateExpression') return { ...use, written: true };
  if (parent?.type === 'AssignmentExpression' && parent.left === node) {
    return ['&&=', '||=', '??='].includes(parent.operator)
      ? undefined
      : { ...use, written: true, assignment: parent };
  }
  const otherTarget =
    parent?.type === 'ArrayPattern' ||
    parent?.type === 'RestElement' ||
    (parent?.type === 'Property' && outer?.type === 'ObjectPattern') ||
    (parent?.type === 'UnaryExpression' && parent.operator === 'delete') ||
    (parent &&
      ['AssignmentPattern', 'ForOfStatement', 'ForInStatement'].includes(parent.type) &&
      'left' in parent &&
      parent.left === node);
  return otherTarget ? undefined : use;
}

function isImmediate(nested: Node, parent: Node | undefined): boolean {
  if (nested.type !== 'ArrowFunctionExpression' || nested.async || parent?.type !== 'CallExpression')
    return false;
  return IMMEDIATE.has(memberName(parent.callee) ?? '');
}
