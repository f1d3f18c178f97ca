import type { SourceMap } from 'magic-string';
import { parseAst, type ESTree } from 'vite';
import type { LoopPlan } from '../../../core/ecs/index.ts';
import { analyse, type Analysis } from './analyse.ts';
import { assemble, type Piece } from './output.ts';
import { rangeLoopOf, type RangeLoop } from './ranges.ts';
import { childrenOf, memberName, runsOtherCode, walk, type Node } from './syntax.ts';

type Print = (node: Node) => Piece;
/** Replacements for nodes, each given a way to print its parts. */
type Rewrites = ReadonlyMap<Node, (print: Print) => Piece>;

interface Site extends Analysis {
  readonly callback: ESTree.ArrowFunctionExpression;
  /** Starts each name that its loop declares. */
  readonly prefix: string;
  readonly plan: LoopPlan;
  /** Whether its body can't change the world's structure, so that every match and array stays as it is. */
  readonly isCalm: boolean;
}

/**
 * Gives the callbacks of `system(name, terms, …)` and `world.each(terms, …)` a twin that loops over
 * columns; core/ecs/field-loop.ts decides when it runs. A plain loop in `world.columns(terms, …)` gets a twin
 * that takes a list of slots. Takes JavaScript, and returns undefined if there is nothing to change.
 */
export function compileFieldLoops(
  source: string,
  file: string,
): { code: string; map: SourceMap } | undefined {
  const program = parseAst(source);
  const sites = findSites(program);
  const rangeLoops = findRangeLoops(program);
  if (sites.size + rangeLoops.size === 0) return undefined;

  function printer(rewrites: Rewrites): Print {
    const print: Print = (node) => {
      const rewrite = rewrites.get(node);
      if (rewrite) return rewrite(print);
      const rangeLoop = rangeLoops.get(node);
      if (rangeLoop)
        return [
          '$withLoop(',
          copy(node, node.start, node.end, print),
          ', null, ',
          printListLoop(rangeLoop, print),
          ')',
        ];
      const site = sites.get(node);
      if (!site) return copy(node, node.start, node.end, print);
      const loop = printLoop(site, printer(new Map([...rewrites, ...rewritesFor(site)])));
      return ['$withLoop(', copy(node, node.start, node.end, print), `, ${site.prefix}plan, `, loop, ')'];
    };
    return print;
  }

  // With `var`, a function that an import cycle calls early finds no plan, and runs as it was written.
  const plans = Array.from(
    sites.values(),
    ({ prefix, plan }) => `var ${prefix}plan = ${JSON.stringify(plan)};`,
  );
  const helper =
    'function $withLoop(callback, plan, loop) { callback.plan = plan; callback.loop = loop; return callback; }';
  const { start } = program.body.find((statement) => !('directive' in statement && statement.directive))!;
  const rest = copy(program, start, source.length, printer(new Map()));
  return assemble(source, file, [{ start: 0, end: start }, plans.join(' '), helper, rest]);
}

function copy(node: Node, from: number, to: number, print: Print): Piece {
  const pieces: Piece[] = [];
  let start = from;
  // A shorthand property's key and value are the same text.
  for (const child of childrenOf(node)) {
    if (child.start < start) continue;
    pieces.push({ start, end: child.start }, print(child));
    start = child.end;
  }
  return [pieces, { start, end: to }];
}

function findSites(program: ESTree.Program): Map<Node, Site> {
  const systemNames = new Set<string>();
  const sites = new Map<Node, Site>();
  walk(program, (node) => {
    if (
      node.type === 'ImportSpecifier' &&
      node.imported.type === 'Identifier' &&
      node.imported.name === 'system'
    ) {
      systemNames.add(node.local.name);
    }
    if (node.type !== 'CallExpression') return;
    const isSystem = node.callee.type === 'Identifier' && systemNames.has(node.callee.name);
    const callback = node.arguments[isSystem ? 2 : 1];
    if (callback?.type !== 'ArrowFunctionExpression' || !(isSystem || memberName(node.callee) === 'each'))
      return;
    const analysis = analyse(callback, isSystem);
    if (analysis)
      sites.set(callback, {
        ...analysis,
        callback,
        prefix: `$loop${sites.size}_`,
        plan: planOf(analysis),
        isCalm: !runsOtherCode(callback.body),
      });
  });
  return sites;
}

function findRangeLoops(program: ESTree.Program): Map<Node, RangeLoop> {
  const loops = new Map<Node, RangeLoop>();
  walk(program, (node) => {
    const callback =
      node.type === 'CallExpression' && memberName(node.callee) === 'columns' && node.arguments[1];
    const loop = callback && callback.type === 'ArrowFunctionExpression' && rangeLoopOf(callback);
    if (loop) loops.set(callback, loop);
  });
  return loops;
}

function planOf({ uses, whole }: Analysis): LoopPlan {
  const fields: [number, string, boolean][] = [];
  for (const { argument, path, written } of uses) {
    const known = fields.find((field) => field[0] === argument && field[1] === path);
    if (known) known[2] ||= written;
    else fields.push([argument, path, written]);
  }
  return { fields, whole: whole?.argument ?? -1 };
}

function rewritesFor({ uses, returns, plan, isCalm, prefix: $ }: Site): Rewrites {
  const rewrites = new Map<Node, (print: Print) => Piece>();
  for (const { node, argument, path, written, assignment } of uses) {
    const column = plan.fields.findIndex((field) => field[0] === argument && field[1] === path);
    // A spawn can replace `.data` and move a packed store's rows, so a body that may spawn finds both each time.
    const row = isCalm ? `${$}row${argument}` : rowOf($, argument, written);
    const element = `${$}${column}${isCalm ? '' : '.data'}[${row}]`;
    rewrites.set(node, () => element);
    if (!assignment) continue;
    // The value comes first: JavaScript would fetch the array before a spawn on the right side replaced it.
    // The leading `value =` only keeps off a bracket, which could join the statement to the line before.
    const operator = assignment.operator.slice(0, -1);
    const check = `typeof ${$}value === 'number' || ${$}walk.binding.refuse(${column}, ${$}value)`;
    rewrites.set(assignment, (print) => [
      `${$}value = (${$}value = ${operator && `${element} ${operator} `}(`,
      print(assignment.right),
      `), ${check}, ${element} = ${$}value)`,
    ]);
  }
  for (const statement of returns) {
    const { argument } = statement;
    rewrites.set(statement, (print) => [
      '{ ',
      argument ? ['(', print(argument), '); '] : '',
      `continue ${$}next; }`,
    ]);
  }
  return rewrites;
}

/** A write is reported only by a body that calls other code, since nothing can look while a calm one runs. */
function rowOf($: string, argument: number, isReported = false): string {
  const [isSlot, find] = isReported ? ['isUnwatched', 'rowToSet'] : ['isDirect', 'rowOf'];
  // Testing its truth instead makes a tight loop an eighth slower.
  return `${$}${isSlot} === true ? ${$}slot : ${$}walk.terms[${argument}].store.${find}(${$}slot)`;
}

function printLoop(
  { callback: { body }, context, whole, plan, isCalm, prefix: $ }: Site,
  print: Print,
): Piece {
  const columns = plan.fields
    .map((_, index) => `${$}${index} = ${$}columns[${index}]${isCalm ? '.data' : ''}`)
    .join(', ');
  const rows = [...new Set(plan.fields.map(([argument]) => argument))].map(
    (argument) => `const ${$}row${argument} = ${rowOf($, argument)};`,
  );
  const recheck = `if (${$}storage.structure !== ${$}structure && !${$}query.matches(${$}slot)) continue;`;
  return [
    `(${$}walk, ${$}columns, ${$}context) => {`,
    `const ${columns}, ${$}bounds = ${$}walk.bounds, ${$}length = ${$}walk.length, ${$}list = ${$}walk.list,`,
    `${$}isDirect = ${$}walk.isDirect, ${$}isUnwatched = ${$}walk.isUnwatched,`,
    `${$}query = ${$}walk.query, ${$}storage = ${$}query.storage, ${$}structure = ${$}storage.structure;`,
    `let ${$}at = 0, ${$}value; try {`,
    `for (let ${$}run = 0; ${$}run < ${$}length; ${$}run += 2) {`,
    `const ${$}end = ${$}bounds[${$}run + 1];`,
    `${$}next: for (${$}at = ${$}bounds[${$}run]; ${$}at < ${$}end; ${$}at++) {`,
    `const ${$}slot = ${$}list === null ? ${$}at : ${$}list[${$}at];`,
    isCalm ? rows : recheck,
    context ? `let ${context} = ${$}context;` : '',
    whole ? `let ${whole.name} = ${$}storage.handles.data[${$}slot];` : '',
    body.type === 'BlockStatement' ? print(body) : ['(', print(body), ');'],
    `} } } catch (${$}thrown) { ${$}walk.failedAt = ${$}list?.[${$}at] ?? ${$}at; throw ${$}thrown; } }`,
  ];
}

function printListLoop({ columns, slot, body }: RangeLoop, print: Print): Piece {
  return [
    '(',
    columns.map((param) => [print(param), ', ']),
    `$list, $count) => { for (let $at = 0; $at < $count; $at++) { const ${slot} = $list[$at]; `,
    print(body),
    ' } }',
  ];
}
