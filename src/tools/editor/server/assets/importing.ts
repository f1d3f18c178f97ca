import { posix } from 'node:path';
import type { Operation } from '../../../authoring/index.ts';
import { CONTENT_FOLDER, folded } from '../../../cook/index.ts';
import type { Clash, Use } from '../../line/assets.ts';
import { grouped } from '../../line/grouped.ts';
import { mayMention, mentionsIn, textOfFile } from './file-mentions.ts';
import { edited, targetOf, wayTo, written, type TextMention } from './mention.ts';
import { checkInContent, extensionOf, Places } from './places.ts';
import { summaryOf, type Plan } from './plan.ts';
import { isUnder, type ProjectFiles } from './project-files.ts';
import type { Staging } from './staging.ts';

/** One imported file's path to another. */
interface Link {
  readonly mention: TextMention;
  readonly part: string;
}

/**
 * Puts staged files in a folder. A file dialog loses the folders that a model's or a map's parts were in, so a part is
 * also found by its name alone. It goes where it is expected if it can, and otherwise the path to it is changed.
 */
export function planImport(project: ProjectFiles, staging: Staging, folder: string, clash?: Clash): Plan {
  checkInContent(folder);
  const staged = staging.list();
  const textOf = (path: string): string => textOfFile(path, staging.read(path));
  const wanted = new Map(staged.map((path) => [path, `${folder}/${path}`]));
  const { links, missing } = linksAmong(project, wanted, textOf);
  const parts = new Set([...links.values()].flat().map(({ part }) => part));
  const isSidecar = (path: string): boolean =>
    project.inventory.table.isSidecar(path) && wanted.has(path.slice(0, -'.json'.length));

  const places = new Places(project);
  const placed = new Map<string, string>();
  const bytesOf = (path: string): Buffer => {
    const from = placed.get(path) ?? wanted.get(path)!;
    const edits = (links.get(path) ?? []).flatMap(
      ({ mention: { value, syntax, start, end, doubt }, part }) => {
        const target = placed.get(part) ?? wanted.get(part)!;
        if (doubt || targetOf(from, value) === target) return [];
        return { start, end, text: written(wayTo(from, target, value), syntax) };
      },
    );
    return edits.length > 0 ? Buffer.from(edited(textOf(path), edits)) : staging.read(path);
  };
  const clashes: string[] = [];
  const present = new Set<string>();
  // Whether a file is the same as one that is there depends on where its parts go.
  const rank = (path: string): number =>
    isSidecar(path) ? 3 : !links.has(path) ? 0 : parts.has(path) ? 1 : 2;
  for (const path of staged.toSorted((a, b) => rank(a) - rank(b))) {
    const place = isSidecar(path) ? `${placed.get(path.slice(0, -'.json'.length))}.json` : wanted.get(path)!;
    const holder = places.holderOf(place);
    const isFile = holder !== undefined && project.files.has(holder);
    if (isFile && bytesOf(path).equals(project.bytesOf(holder))) present.add(path);
    else if (isFile) clashes.push(holder);
    const reuses = isFile && (present.has(path) || clash !== 'keep');
    const next = reuses
      ? holder
      : holder
        ? places.claimNumbered(place, extensionOf(project, path))
        : places.claim(place);
    placed.set(path, next);
  }

  const fresh = staged.filter((path) => !present.has(path));
  const mains = staged.filter((path) => !parts.has(path) && !isSidecar(path));
  const paths = (mains.length > 0 ? mains : staged).map((path) => placed.get(path)!);
  return {
    name: `Import ${summaryOf(paths)}`,
    paths,
    clashes: clash ? [] : clashes,
    missing,
    added: new Map(fresh.map((path) => [placed.get(path)!, () => textOf(path)])),
    operations: () =>
      fresh.flatMap((path): Operation[] => {
        const file = placed.get(path)!;
        if (links.has(path)) staging.write(path, bytesOf(path));
        const adding = staging.adding(path, file);
        return project.files.has(file) ? [{ op: 'deleteFile', file }, adding] : [adding];
      }),
    finish: () => staging.drop(),
  };
}

/** It also moves each part in `wanted` to where it is expected, if that is within `content/`. */
function linksAmong(
  project: ProjectFiles,
  wanted: Map<string, string>,
  textOf: (path: string) => string,
): { links: Map<string, Link[]>; missing: Use[] } {
  const staged = [...wanted.keys()];
  const byName = grouped(staged, (path) => folded(posix.basename(path)));
  const links = new Map<string, Link[]>();
  const absent: [string, TextMention][] = [];
  for (const path of staged.filter(mayMention)) {
    const isData =
      project.inventory.table.match(path, (one) => one.claims!(textOf(path)))?.importer.kind === 'data';
    for (const mention of mentionsIn(path, textOf(path), isData && !/"tilewidth"/.test(textOf(path)))) {
      if (mention.form !== 'path' || mention.value.endsWith('.schema.json')) continue;
      const exact = targetOf(path, mention.value);
      const named = byName.get(folded(posix.basename(exact)));
      const part = wanted.has(exact)
        ? exact
        : named?.length === 1 && !mention.isOptional
          ? named[0]
          : undefined;
      if (part === undefined) {
        if (!mention.isOptional && !staged.some((one) => isUnder(exact, one))) absent.push([path, mention]);
        continue;
      }
      links.set(path, [...(links.get(path) ?? []), { mention, part }]);
      const expected = targetOf(wanted.get(path)!, mention.value);
      const isBelow =
        !/^(?:[/\\.]|\w+:)/.test(mention.value.replace(/^\.\//, '')) && !/[/\\]\./.test(mention.value);
      // A binary file's path can't be changed, so its part follows it even upwards.
      if (part !== exact && (isBelow || (mention.doubt && isUnder(CONTENT_FOLDER, expected))))
        wanted.set(part, expected);
    }
  }
  const missing = absent
    .filter(([path, { value }]) => !project.has(targetOf(wanted.get(path)!, value)))
    .map(([file, { value, line }]) => ({ file, line, text: value }));
  return { links, missing: [...new Map(missing.map((use) => [use.text, use])).values()] };
}
