import type { Linked } from './link.ts';

/** A constant that a pipeline sets. Its number is its place in the list. */
export interface Override {
  /** In the linked text, where a clash may have changed it. */
  readonly name: string;
  /** As its author wrote it, which is how a pipeline names it. */
  readonly givenName: string;
  /** Of the word `override`. */
  readonly offset: number;
}

export function findOverrides({ wgsl, refuse, nameAt }: Linked): Override[] {
  const found = [...wgsl.matchAll(/(@id\b[^;]*?)?\b(override\s+)([\p{L}\w]+)([^;]*)/gu)];
  const names = found.map((match) => match[3]!);
  return found.map(({ index, 1: id, 2: keyword, 3: name, 4: rest }) => {
    const unsupported = (problem: string, remedy: string) =>
      refuse(index, 'shader-unsupported', `The override "${name}" ${problem}`, remedy);
    if (id) unsupported('has an @id.', 'Remove it: pipelines set constants by name.');
    if (!rest!.includes('=')) unsupported('has no default.', 'Give it one.');
    if (rest!.match(/[\p{L}\w]+/gu)!.some((word) => names.includes(word)))
      unsupported('is worked out from another.', 'Combine them in a function, or where they are used.');
    return { name: name!, givenName: nameAt(index + keyword!.length), offset: index };
  });
}

/** The translator has no overrides for GLSL, and would fold constants, but it leaves variables alone. */
export function overridesAsVariables(wgsl: string): string {
  return wgsl.replace(/\boverride\b/g, 'var<private>');
}

export function numberOverrides(wgsl: string, overrides: readonly Override[]): string {
  return overrides.reduceRight(
    (text, { offset }, id) => `${text.slice(0, offset)}@id(${id}) ${text.slice(offset)}`,
    wgsl,
  );
}

/** Turns those variables into the constants of `GlslStage.source`. */
export function restoreOverrides(glsl: string, overrides: readonly Override[]): string {
  return overrides.reduce((text, { name }, id) => {
    // The translator puts an underscore after a name that ends in a digit, or that GLSL reserves.
    const declaration = new RegExp(String.raw`^(bool|int|uint|float) (${name}_?) = (.+);$`, 'mu');
    return text.replace(declaration, (_all, type: string, variable: string, initial: string) => {
      const value = literalOf(initial, glsl);
      const number = type === 'bool' ? Number(value === 'true') : parseFloat(value);
      return `const ${type} ${variable} = ${type}(@${id}=${number});`;
    });
  }, glsl);
}

/** A default may be the name of a `const`. */
function literalOf(value: string, glsl: string): string {
  const named = glsl.split('\n').find((line) => /^const \w+ (\S+) = /.exec(line)?.[1] === value);
  return named ? literalOf(named.slice(named.indexOf('=') + 2, -1), glsl) : value;
}
