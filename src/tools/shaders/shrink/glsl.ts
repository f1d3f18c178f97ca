import { dropParentheses } from './brackets.ts';
import { type Naming, shortenNames } from './names.ts';
import { dropSpaces } from './spaces.ts';
import { inlineTemporaries } from './temporaries.ts';
import { countTokens, isName } from './tokens.ts';

const TYPE = /^(?:void|bool|u?int|float|[biu]?vec\d|mat\d(?:x\d)?|[iu]?sampler\w+|struct|\])$/;
/** What the back end, or the other stage, knows by name. */
const KEPT = /^(?:main|_(?:baseVertex|firstInstance|vs2fs\d+|[gu]\d+b\d+[vf]))$/;
const DROPPABLE = /^(?:struct (\w+) \{[^}]*\}|(?:const )?\w+ (\w+)(?:\[\d+\])* = .*);$/gm;
/** No shader has this token. */
const BETWEEN_STAGES = '$;';

/** The translator's GLSL for a shader's stages, in fewer characters. What they share stays alike, and so compresses. */
export function shrinkGlsl(stages: readonly string[]): string[] {
  const tidied = stages.map((stage) =>
    inlineTemporaries(withoutUnused(stage))
      .replace(/^ {4}return;\n(?=\})|^smooth /gm, '')
      .replace(/(?<![\w.])(\d+\.)0\b/g, '$1'),
  );
  return shortenNames(tidied.join(BETWEEN_STAGES), namingOf)
    .split(BETWEEN_STAGES)
    .map((stage) => dropSpaces(dropParentheses(stage)));
}

function withoutUnused(glsl: string): string {
  const counts = countTokens(glsl);
  const rest = glsl.replace(DROPPABLE, (whole, struct?: string, variable?: string) =>
    counts.get(struct ?? variable!) === 1 ? '' : whole,
  );
  return rest === glsl ? glsl : withoutUnused(rest);
}

function namingOf(tokens: readonly string[]): Naming {
  const structs = new Set(tokens.filter((_, at) => tokens[at - 1] === 'struct'));
  const [declarations, fixed] = [new Set<number>(), new Set<number>()];
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1] ?? '';
    if (tokens[at - 2] === 'layout') fixed.add(at);
    if (isName(token) && (TYPE.test(before) || structs.has(before))) declarations.add(at);
  }
  return { declarations, fixed, isKept: (name) => KEPT.test(name) };
}
