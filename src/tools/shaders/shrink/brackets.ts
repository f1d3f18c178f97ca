import { isName, nestingOf, tokensOf } from './tokens.ts';

/** GLSL's binary operators, from the loosest. */
const LEVELS = ['? :', '||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'];
const BINDING = new Map(LEVELS.flatMap((level, index) => level.split(' ').map((each) => [each, index + 1])));
const [NONE, CHOICE, PREFIX, POSTFIX] = [0, 1, LEVELS.length + 1, LEVELS.length + 2];

/** Drops the parentheses that the translator puts round every operation, where GLSL reads the same without. */
export function dropParentheses(glsl: string): string {
  const kept: string[] = [];
  const opened: number[] = [];
  const tokens = tokensOf(glsl);
  for (const [at, token] of tokens.entries()) {
    if (token === '(') opened.push(kept.length);
    const open = token === ')' ? opened.pop()! : -1;
    if (open >= 0 && isNeedless(kept, open, tokens[at + 1]!)) kept.splice(open, 1);
    else kept.push(token);
  }
  return kept.join(' ');
}

function endsOperand(token: string | undefined): boolean {
  return token !== 'return' && (isName(token) || /^(?:[)\]]|\.?\d)/.test(token ?? ''));
}

/** How tightly the operator at a place binds, if there is one. */
function bindingAt(tokens: readonly string[], at: number): number | undefined {
  const isPrefix = ['-', '!', '~'].includes(tokens[at]!) && !endsOperand(tokens[at - 1]);
  return isPrefix ? PREFIX : BINDING.get(tokens[at]!);
}

/** Of the parenthesis at `open`, which closes after the last of the tokens. */
function isNeedless(tokens: readonly string[], open: number, next: string): boolean {
  if (endsOperand(tokens[open - 1])) return false;
  let inside = Infinity;
  for (let at = open + 1, depth = 0; at < tokens.length; at++) {
    depth += nestingOf(tokens[at]!);
    if (depth === 0) inside = Math.min(inside, bindingAt(tokens, at) ?? Infinity);
  }
  const left = bindingAt(tokens, open - 1) ?? NONE;
  const right = next === '.' || next === '[' ? POSTFIX : (BINDING.get(next) ?? NONE);
  // Operators of one level group from the left, but choices from the right.
  return inside > left && (inside > right || (inside === right && inside !== CHOICE));
}
