const WORD = /[\p{L}\w]/u;
const OPERATOR = /[-+*/%&|^<>=!]/;

/** Drops the white space of WGSL or GLSL that has no comments, except where two tokens would merge. */
export function dropSpaces(source: string): string {
  return source.trim().replace(/\s+/g, (space, at: number, text: string) => {
    const [before, after] = [text[at - 1]!, text[at + space.length]!];
    return [WORD, OPERATOR].some((kind) => kind.test(before) && kind.test(after)) ? ' ' : '';
  });
}
