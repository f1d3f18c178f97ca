import type { ESTree } from 'vite';
import type { Node } from '../field-loops/syntax.ts';
import type { Edits } from './edits.ts';
import { isTarget, type Script } from './script.ts';
import { table } from './table.ts';

const GLOBAL_OBJECTS = new Set(['globalThis', 'window', 'self', 'global']);

/** The global that a node stands for, as `Math` and `globalThis.Math` do. */
export function globalName(script: Script, node: Node): string | undefined {
  if (node.type === 'Identifier')
    return script.uses.has(node) && !script.uses.get(node) ? node.name : undefined;
  if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier') return undefined;
  return GLOBAL_OBJECTS.has(globalName(script, node.object) ?? '') ? memberOf(node) : undefined;
}

export function memberOf(node: Node): string | undefined {
  return node.type === 'MemberExpression' ? table.nameOf(node.property, node.computed) : undefined;
}

/** Makes one node portable. Returns true if it has replaced the node whole, children included. */
export function rewriteMaths(script: Script, edits: Edits, node: Node): boolean {
  if (node.type === 'BinaryExpression' && node.operator === '**') {
    edits.wrap(node, edits.use('power'));
    edits.text.update(node.left.end, node.right.start, ', ');
  } else if (node.type === 'AssignmentExpression' && node.operator === '**=') rewriteAssignment(edits, node);
  else if (node.type === 'VariableDeclarator') rewriteSource(edits, node.id, node.init);
  else if (node.type === 'AssignmentExpression' || node.type === 'AssignmentPattern')
    rewriteSource(edits, node.left, node.right);
  else if (node.type === 'MemberExpression' || node.type === 'Identifier')
    return rewriteValue(script, edits, node);
  return false;
}

function rewriteValue(script: Script, edits: Edits, node: ESTree.MemberExpression | Node): boolean {
  const member = memberOf(node);
  const ofMath = node.type === 'MemberExpression' && globalName(script, node.object) === 'Math';
  if (ofMath && member !== undefined) {
    // One function by itself, so that a bundle holds only those that it calls. A polyfill still patches the real one.
    if (table.INEXACT_MATH.has(member) && !isTarget(node)) edits.replace(node, edits.use(member));
    return true;
  }
  const isMath = globalName(script, node) === 'Math';
  if (!(isMath || member === 'Math') || isTarget(node) || takesOnlyExact(node)) return false;
  if (isMath) edits.replace(node, edits.use('portableMath'));
  // Libraries find the global object in many ways, so only the running code can tell whose `Math` this is.
  else edits.wrap(chainEnd(node), edits.use(chainEnd(node) === node ? 'mathFor' : 'functionFor'));
  return isMath;
}

/** Cutting `root?.Math.sin` after `Math` would lose its short circuit. */
function chainEnd(node: Node): Node {
  const isOptional = (link: Node): boolean =>
    link.type === 'MemberExpression' && (link.optional || isOptional(link.object));
  const parent = node.parent!;
  return isOptional(node) && parent.type === 'MemberExpression' && parent.object === node ? parent : node;
}

function takesOnlyExact(node: Node): boolean {
  const parent = node.parent!;
  if (parent.type === 'UnaryExpression' && parent.operator === 'typeof') return true;
  return table.membersTaken(node).every((name) => name !== undefined && !table.INEXACT_MATH.has(name));
}

/** `const { Math } = globalThis`. */
function rewriteSource(edits: Edits, pattern: Node, source: Node | null): void {
  const takesMath = (one: Node): boolean =>
    one.type === 'Property' && table.nameOf(one.key, one.computed) === 'Math';
  if (source && pattern.type === 'ObjectPattern' && pattern.properties.some(takesMath))
    edits.wrap(source, edits.use('withMath'));
}

/**
 * `a().b **= c` becomes `hold(a()).b = power(held.b, c)`. Nothing runs between holding a target and reading
 * it back, so one pair of variables serves a whole module.
 */
function rewriteAssignment(edits: Edits, node: ESTree.AssignmentExpression): void {
  const { text } = edits;
  const target = node.left;
  let again = text.original.slice(target.start, target.end);
  if (target.type === 'MemberExpression' && (target.computed || target.object.type !== 'Super')) {
    const [hold, held, key] = ['hold', 'held', 'key'].map((name) => edits.name(name));
    edits.declare(
      `var${held},${key}; function${hold}(object, name) {${key} = name; return${held} = object; }`,
    );
    const { object, property } = target;
    if (object.type === 'Super') {
      text.appendRight(property.start, `${hold}((`).prependLeft(property.end, '))');
      again = `super[${held}]`;
    } else if (target.computed) {
      text.appendRight(object.start, `${hold}(`).update(object.end, property.start, ', (');
      text.update(property.end, target.end, `))[${key}]`);
      again = `${held}[${key}]`;
    } else {
      edits.wrap(object, hold!);
      again = `${held}.${text.original.slice(property.start, property.end)}`;
    }
  }
  // The target's closing brackets, and comments, may lie before the operator.
  const gap = text.original.slice(target.end, node.right.start).matchAll(/\/\*[^]*?\*\/|\/\/.*|\*\*=/g);
  const operator = target.end + [...gap].find(([token]) => token === '**=')!.index;
  text.update(operator, node.right.start, `=${edits.use('power')}(${again}, `).prependLeft(node.end, ')');
}
