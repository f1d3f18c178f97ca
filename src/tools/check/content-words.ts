import type { Project } from '../../runtime/game/index.ts';

/** With many more, no one of them would be tried often enough to matter. */
const MOST = 256;

/**
 * The names under which a game's tuning and JSON files list things: each key that holds an object, and each `id`. A
 * command's text is often one of them, and made-up text would only ever be refused.
 */
export function contentWords({ manifest, data = {} }: Pick<Project, 'manifest' | 'data'>): string[] {
  const words = new Set<string>();
  const collect = (key: string, value: unknown): unknown => {
    if (key === 'id' && typeof value === 'string') words.add(value);
    const isEntry = typeof value === 'object' && value !== null && !Array.isArray(value);
    if (isEntry && !/^\d*$/.test(key)) words.add(key);
    return value;
  };
  for (const { kind, data: file } of Object.values(manifest.assets)) {
    const text = file && (kind === 'tuning' || kind === 'data') ? data[file] : undefined;
    if (text !== undefined) JSON.parse(text, collect);
  }
  return [...words].slice(0, MOST);
}
