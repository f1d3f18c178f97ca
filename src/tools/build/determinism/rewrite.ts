import type { SourceMap } from 'magic-string';
import type { Node } from '../field-loops/syntax.ts';
import { Edits } from './edits.ts';
import { guard } from './guards.ts';
import { rewriteMaths } from './maths.ts';
import { Script } from './script.ts';

export interface RewriteOptions {
  /** Leaves out invariants. */
  readonly shipping?: boolean;
  /** Whether a bundler reads the result, and not a module runner. */
  readonly bundled?: boolean;
  /** Adds guards, whose errors name the file like this. */
  readonly guardedAs?: string;
}

/** Makes a module that rules reach give the same numbers everywhere. Takes JavaScript; undefined if nothing changes. */
export function rewriteForRules(
  source: string,
  file: string,
  { shipping, bundled = false, guardedAs }: RewriteOptions = {},
): { code: string; map: SourceMap } | undefined {
  const script = new Script('module.js', source);
  if (!script.sound) return undefined;
  const edits = new Edits(script);
  const invariants = new Set<Node>(shipping ? script.usesOfImport('tickwright', 'invariant') : []);

  function rewrite(node: Node): boolean {
    if (node.type === 'CallExpression' && invariants.has(node.callee)) {
      edits.replace(node, ' undefined');
      return true;
    }
    return (
      (guardedAs !== undefined && guard(script, edits, node, guardedAs)) || rewriteMaths(script, edits, node)
    );
  }

  const finished = new Set<Node>();
  for (const node of script.nodes) if (finished.has(node.parent!) || rewrite(node)) finished.add(node);
  return edits.finish(file, bundled);
}
