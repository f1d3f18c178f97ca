import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Rolldown } from 'vite';

const COMMENT =
  /\/\/[@#][ \t]*sourceMappingURL=([^\s'"`]+)[ \t]*$|\/\*[@#]\s*sourceMappingURL=([^\s*]+)\s*\*\//gm;
const INLINE = /^data:[^,]*?(;base64)?,(.*)/;

/**
 * Loads a file that names a source map, for which Vite would read the map and all of its sources, wherever they are.
 * The map comes with the text of every source, which is empty where it may not be read. Undefined for other files.
 */
export function loadMapped(
  file: string,
  mayRead: (file: string) => boolean,
): Rolldown.SourceDescription | undefined {
  const read = (path: string): string => (mayRead(path) ? textOf(path) : '');
  const text = read(file);
  if (!text.includes('sourceMappingURL=')) return undefined;
  const [, inLine, inBlock] = [...text.matchAll(COMMENT)].at(-1) ?? [];
  const code = text.replace(COMMENT, (comment) => comment.replace(/./g, ' '));
  try {
    const address = (inLine ?? inBlock)!;
    const [, isBase64, data] = INLINE.exec(address) ?? [];
    const folder = dirname(file);
    const json = isBase64
      ? Buffer.from(data!, 'base64').toString()
      : data
        ? decodeURIComponent(data)
        : read(resolve(folder, address));
    const { sources, sourcesContent, sourceRoot, names = [], mappings } = JSON.parse(json);
    const texts = (sources as string[]).map(
      (source, at): string => sourcesContent?.[at] ?? read(resolve(folder, sourceRoot ?? '', source)),
    );
    return { code, map: { version: 3, sources, sourcesContent: texts, sourceRoot, names, mappings } };
  } catch {
    // The code runs as well without a map.
    return { code };
  }
}

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
