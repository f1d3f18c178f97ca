/** Where a script imports a name, counted from 1. Neither a browser nor Node says, when nothing exports it. */
export function placeOfImport(script: string, name: string): [line: number, column: number] | undefined {
  const pattern = new RegExp(String.raw`\bimport\b[^'";]*?[\s{,](?=${name.replaceAll('$', '\\$')}\b)`);
  const match = pattern.exec(script);
  const lines = match && script.slice(0, match.index + match[0].length).split('\n');
  return lines ? [lines.length, lines.at(-1)!.length + 1] : undefined;
}
