import type { ESTree } from 'vite';

export type Node = ESTree.Node;

/** A node's children, in source order. */
export function childrenOf(node: Node): Node[] {
  // Every node of every file comes through here several times, and `flat` would take most of that time.
  const children: Node[] = [];
  for (const value of Object.values(node)) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children.length > 1 ? children.sort((a, b) => a.start - b.start) : children;
}

function isNode(value: unknown): value is Node {
  const { type, start } = (typeof value === 'object' && value ? value : {}) as Partial<Node>;
  return typeof type === 'string' && typeof start === 'number';
}

/** Visits a tree with each node's ancestors, nearest last. */
export function walk(
  node: Node,
  visit: (node: Node, ancestors: readonly Node[]) => void,
  ancestors: Node[] = [],
): void {
  visit(node, ancestors);
  ancestors.push(node);
  for (const child of childrenOf(node)) walk(child, visit, ancestors);
  ancestors.pop();
}

export function isFunction(node: Node): boolean {
  return ['ArrowFunctionExpression', 'FunctionExpression', 'FunctionDeclaration'].includes(node.type);
}

const RUNS_OTHER_CODE = new Set([
  'CallExpression',
  'NewExpression',
  'TaggedTemplateExpression',
  'ForOfStatement',
  'SpreadElement',
]);

/** Whether evaluating the node could spawn, despawn or otherwise change the world's structure. */
export function runsOtherCode(node: Node): boolean {
  return RUNS_OTHER_CODE.has(node.type) || childrenOf(node).some(runsOtherCode);
}

/** The `name` of `x.name`, and undefined for any other node. */
export function memberName(node: Node | undefined): string | undefined {
  if (node?.type !== 'MemberExpression' || node.computed || node.property.type !== 'Identifier')
    return undefined;
  return node.property.name;
}
