import { SourceMap, type SourceMapSegment } from 'magic-string';

/** New text, a stretch of the source, or several of those. */
export type Piece = string | { readonly start: number; readonly end: number } | readonly Piece[];

/** Joins pieces into code. A stretch may appear twice, and each copy maps back to the author's line. */
export function assemble(source: string, file: string, pieces: Piece): { code: string; map: SourceMap } {
  const lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
  const mappings: SourceMapSegment[][] = [[]];
  let code = '';
  let column = 0;

  function append(text: string): void {
    const lines = text.split('\n');
    for (let i = 1; i < lines.length; i++) mappings.push([]);
    column = (lines.length > 1 ? 0 : column) + lines.at(-1)!.length;
    code += text;
  }

  function add(piece: Piece): void {
    if (typeof piece === 'string') return append(piece);
    if (!('start' in piece)) return piece.forEach(add);
    let line = lineAt(lineStarts, piece.start);
    for (const { 0: token, index } of source.slice(piece.start, piece.end).matchAll(/[\w$]+|[^]/gu)) {
      if (/\S/.test(token)) mappings.at(-1)!.push([column, 0, line, piece.start + index - lineStarts[line]!]);
      if (token === '\n') line++;
      append(token);
    }
  }

  add(pieces);
  return { code, map: new SourceMap({ sources: [file], sourcesContent: [source], names: [], mappings }) };
}

function lineAt(lineStarts: readonly number[], offset: number): number {
  let [low, high] = [0, lineStarts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (lineStarts[middle]! <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
