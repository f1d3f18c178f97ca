import { folded } from './files.ts';
import type { Problem } from './problems.ts';

interface Nameable {
  readonly path: string;
  readonly extension: string;
}

/**
 * Names each file by its path without the `prefix` and the extension. Files that would then share a name with
 * each other or with a folder all keep their extensions, so that no name ever passes from one to another.
 */
export function nameFiles<File extends Nameable>(
  files: readonly File[],
  prefix: string,
  problems: Problem[],
): (File & { readonly name: string })[] {
  const stemOf = ({ path, extension }: File): string => path.slice(prefix.length, -extension.length);
  const users = new Map<string, number>();
  const folders = new Map<string, string>();
  for (const file of files) {
    const key = folded(stemOf(file));
    users.set(key, (users.get(key) ?? 0) + 1);
    for (const { index } of key.matchAll(/\//g)) folders.set(key.slice(0, index), file.path);
  }

  const taken = new Map(folders);
  return files.flatMap((file) => {
    const stem = stemOf(file);
    const shared = users.get(folded(stem))! > 1 || folders.has(folded(stem));
    // macOS and Windows may spell the same accented name with different code points.
    const name = (shared ? stem + file.extension : stem).normalize('NFC');
    const rival = taken.get(folded(name));
    if (rival === undefined) {
      taken.set(folded(name), file.path);
      return { ...file, name };
    }
    const problem = `${file.path} and ${rival} would have the same name in \`content\`.`;
    const remedy = 'Rename one: names must differ by more than case.';
    problems.push({ file: file.path, code: 'asset-name-taken', problem, remedy });
    return [];
  });
}
