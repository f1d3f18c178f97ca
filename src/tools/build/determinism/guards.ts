import type { Hazard } from '../../../../lint/hazards.js';
import type { Node } from '../field-loops/syntax.ts';
import type { Edits } from './edits.ts';
import { globalName, memberOf } from './maths.ts';
import { isTarget, type Script } from './script.ts';
import { table } from './table.ts';

/**
 * Makes a package's use of the clock and the like fail if it is called in a tick. Merely naming a global
 * doesn't, since packages ask `instanceof Date` and `typeof window`. Returns true if it is done with the
 * node's children too.
 */
export function guard(script: Script, edits: Edits, node: Node, file: string): boolean {
  function wrap(value: Node, how: string, { code, problem }: Hazard): void {
    const facts = [code, `${file}:${script.placeOf(node)} ${problem}`];
    edits.wrap(value, edits.use(how), ...facts.map((fact) => JSON.stringify(fact)));
  }

  if (node.type === 'MemberExpression' && !isTarget(node)) {
    // These two are often kept in a variable while a package loads.
    const [owner, member] = [globalName(script, node.object), memberOf(node)];
    if ((owner === 'Math' && member === 'random') || (owner === 'Date' && member === 'now')) {
      wrap(node, 'guardCalls', table.listedHazard(owner === 'Math' ? 'Math.random' : owner)!);
      return true;
    }
    const locale =
      isCalled(node) && !isInChain(node) && node.object.type !== 'Super' && table.methodHazard(node);
    if (locale) wrap(node.object, 'guardUse', locale);
  }

  const name = globalName(script, node);
  const hazard = name && table.listedHazard(name);
  if (!hazard || !leadsToCall(node) || (name === 'Date' && isCalendar(node))) return false;
  if (node.parent!.type === 'MemberExpression' && globalName(script, node.parent!)) return false;
  if (node.type === 'MemberExpression' && node.optional) return false;
  wrap(node, 'guardUse', hazard);
  return true;
}

function isCalled(node: Node): boolean {
  return 'callee' in node.parent! && node.parent.callee === node;
}

/** As `crypto` does in `crypto.randomUUID()`. */
function leadsToCall(node: Node): boolean {
  const parent = node.parent!;
  return (
    isCalled(node) || (parent.type === 'MemberExpression' && parent.object === node && leadsToCall(parent))
  );
}

function isInChain(node: Node): boolean {
  const parent = node.parent!;
  return (
    parent.type === 'ChainExpression' ||
    (/^(?:Member|Call)Expression$/.test(parent.type) && isInChain(parent))
  );
}

/** `new Date(0)` and `Date.UTC(…)` read no clock. */
function isCalendar({ parent }: Node): boolean {
  return (
    parent!.type === 'MemberExpression' || (parent!.type === 'NewExpression' && parent!.arguments.length > 0)
  );
}
