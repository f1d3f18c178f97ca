/** Of WGSL or GLSL that has no comments. Operators of several characters are one token. */
export const TOKEN =
  /0[xX][\da-fA-F.]+(?:[pP][-+]?\d+)?[a-z]?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[a-z]?|[\p{XID_Start}_]\p{XID_Continue}*|<<|>>|[<>=!]=|&&|\|\||\+\+|--|\S/gu;

export function tokensOf(source: string): string[] {
  return source.match(TOKEN) ?? [];
}

export function isName(token: string | undefined): boolean {
  return /^[\p{XID_Start}_]/u.test(token ?? '');
}

/** How many brackets of any kind a token opens, or closes if negative. */
export function nestingOf(token: string): number {
  if (token === '(' || token === '[' || token === '{') return 1;
  return token === ')' || token === ']' || token === '}' ? -1 : 0;
}

export function countTokens(source: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const token of tokensOf(source)) counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}
