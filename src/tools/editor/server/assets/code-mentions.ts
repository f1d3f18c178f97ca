import { parseSync, type ESTree } from 'vite';
import { lineFinder, type HandleMention, type Mention, type TextMention } from './mention.ts';

type Node = ESTree.Node;
/** A node, the name of its place in its parent, and that parent. */
interface Step {
  readonly node: Node;
  readonly slot: string;
  readonly above: Step | undefined;
}

/** Where a name is no variable, unless it is computed. */
const LABELS = new Set(['key', 'property', 'right', 'label', 'imported', 'exported']);
const PATTERNS = /Pattern$|^RestElement$/;

/** The uses of `content` in a module, its calls of `assetHandle`, and its relative paths. */
export function codeMentions(path: string, text: string): Mention[] {
  const lineAt = lineFinder(text);
  const { program, errors } = parseSync(path, text);
  const place = ({ start, end }: { start: number; end: number }) => ({ start, end, line: lineAt(start) });
  if (errors.length > 0) {
    const doubt = "The file has a syntax error, so it can't be changed safely.";
    return Array.from(text.matchAll(/\bcontent((?:\.[\w$]+)+)/g), ({ 1: chain, index }) => {
      const keys = Array.from(chain!.slice(1).split('.'), (key) => ({ key, end: index }));
      return { form: 'handle', keys, isType: false, doubt, ...place({ start: index, end: index }) };
    });
  }

  const imports = program.body.flatMap((node) =>
    node.type === 'ImportDeclaration' && node.source.value === '#content' ? node.specifiers : [],
  );
  const locals = new Map(
    imports
      .filter((one) => one.type !== 'ImportSpecifier' || keyOf(one.imported, false) === 'content')
      .map((one) => [one.local.name, one.type === 'ImportNamespaceSpecifier']),
  );
  const handles: HandleMention[] = [];
  const texts: TextMention[] = [];
  let isShadowed = false;
  for (const step of stepsOf({ node: program, slot: '', above: undefined })) {
    const { node } = step;
    if (node.type === 'Literal' && typeof node.value === 'string') {
      const form = /^\.\.?\//.test(node.value) ? 'path' : isHandleName(step) ? 'name' : undefined;
      const syntax = text[node.start] === "'" ? "'" : '"';
      if (form) texts.push({ form, value: node.value, syntax, isOptional: true, ...place(node) });
    }
    if (node.type !== 'Identifier' || !locals.has(node.name) || !isVariable(step)) continue;
    if (isDeclared(step)) isShadowed = true;
    else {
      const { keys, ...use } = chainFrom(step);
      // A namespace's first key is `content` itself.
      const first = locals.get(node.name) ? keys.shift() : { key: 'content', end: node.end };
      if (first && first.key !== 'content') continue;
      handles.push({
        form: 'handle',
        keys,
        ...use,
        ...place({ start: node.start, end: (first ?? node).end }),
      });
    }
  }
  const doubt = isShadowed ? 'This file has another variable of the same name.' : undefined;
  return [...handles.map((handle) => ({ ...handle, doubt })), ...texts];
}

function* stepsOf(first: Step): Generator<Step> {
  for (const waiting = [first]; waiting.length > 0;) {
    const step = waiting.pop()!;
    yield step;
    const inner = Object.entries(step.node).flatMap(([slot, value]) =>
      [value].flat().flatMap((node) => (typeof node?.type === 'string' ? { node, slot, above: step } : [])),
    );
    for (const one of inner.reverse()) waiting.push(one);
  }
}

function isVariable({ slot, above }: Step): boolean {
  const parent = above!.node;
  if (parent.type.startsWith('Import')) return false;
  if (slot === 'right' && parent.type !== 'TSQualifiedName') return true;
  return !LABELS.has(slot) || ('computed' in parent && parent.computed);
}

function isDeclared({ slot, above }: Step): boolean {
  const { node, above: outer } = above!;
  if (node.type === 'Property') return slot === 'value' && outer!.node.type === 'ObjectPattern';
  return (
    ['id', 'params', 'param', 'parameter'].includes(slot) || (PATTERNS.test(node.type) && slot !== 'right')
  );
}

function isHandleName({ node, above }: Step): boolean {
  const call = above!.node;
  if (call.type !== 'CallExpression' || call.arguments[1] !== node) return false;
  return call.callee.type === 'Identifier' && call.callee.name === 'assetHandle';
}

function chainFrom(
  first: Step,
): { keys: { key: string; end: number }[] } & Pick<HandleMention, 'picked' | 'isType'> {
  const keys = [];
  let step = first;
  for (; step.slot === 'object' || step.slot === 'left'; step = step.above!) {
    const { node } = step.above!;
    const key =
      node.type === 'MemberExpression'
        ? keyOf(node.property, node.computed)
        : node.type === 'TSQualifiedName'
          ? node.right.name
          : undefined;
    if (key === undefined) break;
    keys.push({ key, end: node.end });
  }
  const holder = step.above!.node;
  const pattern = holder.type === 'VariableDeclarator' && holder.id.type === 'ObjectPattern' && holder.id;
  const picked =
    pattern &&
    pattern.properties.map((one) => (one.type === 'Property' ? keyOf(one.key, one.computed) : undefined));
  return {
    keys,
    picked: picked && picked.every((key) => key !== undefined) ? picked : undefined,
    isType: holder.type === 'TSTypeQuery',
  };
}

function keyOf(node: Node, isComputed: boolean): string | undefined {
  if (node.type === 'Literal') return String(node.value);
  return node.type === 'Identifier' && !isComputed ? node.name : undefined;
}
