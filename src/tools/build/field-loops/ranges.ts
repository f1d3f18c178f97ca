import type { ESTree } from 'vite';
import { runsOtherCode, walk, type Node } from './syntax.ts';

/** A column callback that is nothing but `for (let i = start; i < end; i++) body`. */
export interface RangeLoop {
  /** The parameters before `start` and `end`. */
  readonly columns: readonly Node[];
  readonly slot: string;
  readonly body: Node;
}

/** These would leave the loop, or tell one range from the next. */
const BARRED = new Set(['BreakStatement', 'ReturnStatement', 'ForInStatement', 'AssignmentPattern']);

/** Undefined unless running its body for each of a list of slots does the same as calling it for each range. */
export function rangeLoopOf(callback: ESTree.ArrowFunctionExpression): RangeLoop | undefined {
  const { params, body: block } = callback;
  const [start, end] = params.slice(-2).map(nameOf);
  const loop = block.type === 'BlockStatement' && block.body.length === 1 ? block.body[0] : undefined;
  if (callback.async || !start || !end || loop?.type !== 'ForStatement' || runsOtherCode(callback))
    return undefined;
  const { init, test, update, body } = loop;
  const declared =
    init?.type === 'VariableDeclaration' && init.declarations.length === 1 && init.declarations[0]!;
  const slot = declared && nameOf(declared.init) === start && nameOf(declared.id);
  const isTested =
    test?.type === 'BinaryExpression' &&
    test.operator === '<' &&
    nameOf(test.left) === slot &&
    nameOf(test.right) === end;
  const isStepped =
    update?.type === 'UpdateExpression' && update.operator === '++' && nameOf(update.argument) === slot;
  if (!slot || !isTested || !isStepped) return undefined;

  const columns = params.slice(0, -2);
  const fixed = new Set<string | undefined>([slot]);
  for (const param of columns) walk(param, (node) => node.type === 'Identifier' && fixed.add(node.name));
  let possible = init.kind === 'let';
  for (const part of [...columns, body]) {
    walk(part, (node) => {
      const target =
        node.type === 'AssignmentExpression' ? node.left : node.type === 'UpdateExpression' && node.argument;
      if (target && (target.type.endsWith('Pattern') || fixed.has(nameOf(target)))) possible = false;
      if (node.type === 'VariableDeclaration' && node.kind === 'var') possible = false;
      if (BARRED.has(node.type) || [start, end].includes(nameOf(node)!)) possible = false;
    });
  }
  return possible ? { columns, slot, body } : undefined;
}

function nameOf(node: Node | null): string | undefined {
  return node?.type === 'Identifier' ? node.name : undefined;
}
