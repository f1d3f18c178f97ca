import { countTokens, tokensOf } from './tokens.ts';

/** The translator writes one statement to a line, and starts and ends a function in the first column. */
const FUNCTION = /^\S.* (\w+)\((.*)\) \{\n((?:.*\n)*?)\}$/gm;
const DECLARATION = /^\s+(?!return )\w+ (\w+) = (.+);$/;
const ASSIGNMENT = /^\s+(\w+)(?:[.[].*?)? = /;
/** A variable, or a member of one. */
const PATH = /^(\w+)(?:\.\w+)*$/;

/**
 * The translator names every value that it loads. This puts those that are used once back where they are
 * used, if nothing can change them on the way.
 */
export function inlineTemporaries(glsl: string): string {
  const unchanging = new Set(
    [...glsl.matchAll(/^const \w+ (\w+)|\b(_g\d+b\d+[vf])\b/gm)].map((each) => each[1] ?? each[2]!),
  );
  const effectful = new Set<string>();
  // A function comes before those that call it.
  return glsl.replace(FUNCTION, (whole, name: string, parameters: string, body: string) => {
    const lines = body.split('\n');
    if (hasEffects(parameters, lines, effectful)) effectful.add(name);
    return whole.slice(0, -body.length - 1) + inlineWithin(lines, unchanging, effectful).join('\n') + '}';
  });
}

function hasEffects(parameters: string, lines: readonly string[], effectful: ReadonlySet<string>): boolean {
  const locals = new Set(lines.map((line) => /^\s+\w+ (\w+)(?:\[\d+\])*(?: = |;)/.exec(line)?.[1]));
  return (
    /\b(?:inout|out) /.test(parameters) ||
    lines.some((line) => {
      const assigned = ASSIGNMENT.exec(line)?.[1];
      return (assigned && !locals.has(assigned)) || mentions(line, effectful) || /\bdiscard\b/.test(line);
    })
  );
}

function mentions(line: string, names: ReadonlySet<string>): boolean {
  return tokensOf(line).some((token) => names.has(token));
}

function inlineWithin(
  lines: string[],
  unchanging: ReadonlySet<string>,
  effectful: ReadonlySet<string>,
): string[] {
  const counts = countTokens(lines.join('\n').replace(/\.[A-Za-z_]\w*/g, ''));
  const isHarmless = (line: string) => line === '' || (DECLARATION.test(line) && !mentions(line, effectful));
  for (const [at, line] of lines.entries()) {
    const [, name, value] = DECLARATION.exec(line) ?? [];
    if (!name || !value || counts.get(name) !== 2 || !isHarmless(line)) continue;
    const use = new RegExp(String.raw`(?<![\w.])${name}\b`);
    const user = lines.findIndex((later, index) => index > at && use.test(later));
    const using = lines[user];
    if (using === undefined || ASSIGNMENT.exec(using)?.[1] === name) continue;
    // A variable of the author's may be there to be written to.
    if (!/^_e\d+$/.test(name) && mentions(using, effectful)) continue;
    const root = PATH.exec(value)?.[1];
    // A derivative must not move into one side of a choice.
    if (!root && (/\?|&&|\|\|/.test(using) || using.includes(`${name}[`))) continue;
    if (!(root && unchanging.has(root)) && !lines.slice(at + 1, user).every(isHarmless)) continue;
    lines[user] = using.replace(use, () => (root ? value : `(${value})`));
    lines[at] = '';
  }
  return lines;
}
