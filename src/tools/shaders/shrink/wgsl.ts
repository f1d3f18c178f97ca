import { type Naming, shortenNames } from './names.ts';
import { dropSpaces } from './spaces.ts';
import { isName } from './tokens.ts';

const DECLARES = ['fn', 'struct', 'alias', 'const', 'let', 'var', 'override'];
/** Their arguments are the language's own words. */
const WORDY_ATTRIBUTES = ['builtin', 'interpolate', 'diagnostic'];
/** Words that aren't reserved, so that one function may declare what it also uses in the language's sense. */
const PREDECLARED =
  /^(?:_|bool|[fiu]\d\d|vec\d\w?|mat\dx\d\w?|array|atomic|ptr|bitcast|sampler\w*|texture_\w+|function|private|workgroup|uniform|storage|read|write|read_write|(?:rgba?|r|rg|bgra)\d+\w+)$/;

/** The same valid WGSL in fewer characters. Entry points keep their names, and so do the gates that effects look for. */
export function shrinkWgsl(wgsl: string, entries: readonly string[]): string {
  const isKept = (name: string) =>
    entries.includes(name) || name.startsWith('WITH_') || PREDECLARED.test(name);
  return dropSpaces(shortenNames(wgsl, (tokens) => ({ ...namesIn(tokens), isKept }))).replace(
    /,(?=[)}])/g,
    '',
  );
}

function namesIn(tokens: readonly string[]): Omit<Naming, 'isKept'> {
  const [declarations, fixed] = [new Set<number>(), new Set<number>()];
  let isInBody = false;
  let braces = 0;
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1] ?? '';
    if (token === '{' && braces++ === 0) isInBody = tokens[at - 2] !== 'struct';
    if (token === '}' && --braces === 0) isInBody = false;
    if (before === '@') fixed.add(at);
    if ((before === '@' && WORDY_ATTRIBUTES.includes(token)) || token === 'diagnostic')
      for (let word = tokens.indexOf(')', at); word > at; word--) fixed.add(word);
    if (before === 'var' && token === '<') declarations.add(tokens.indexOf('>', at) + 1);
    // In a body a colon may also end a case.
    if (isName(token) && (DECLARES.includes(before) || (tokens[at + 1] === ':' && !isInBody)))
      declarations.add(at);
  }
  return { declarations, fixed };
}
