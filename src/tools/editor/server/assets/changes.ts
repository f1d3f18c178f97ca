import { mkdirSync, rmdirSync } from 'node:fs';
import { posix } from 'node:path';
import { fail } from '../../../../core/errors/index.ts';
import { authoredFile } from '../../../authoring/disk/index.ts';
import { newEntityId } from '../../../authoring/index.ts';
import { CONTENT_FOLDER, folded, pathInProject } from '../../../cook/index.ts';
import type { AssetChange, ChangeOutcome } from '../../line/assets.ts';
import { planImport } from './importing.ts';
import { Mending } from './mending.ts';
import { checkInContent, extensionOf, Places } from './places.ts';
import { summaryOf, type Plan } from './plan.ts';
import { isUnder, type ProjectFiles } from './project-files.ts';
import { Staging } from './staging.ts';

/** Makes a change and mends its references, in one step. It holds back if there is anything to agree to first. */
export function changeAssets(project: ProjectFiles, change: AssetChange, agreed = false): ChangeOutcome {
  const plan = planOf(project, change);
  const { name, paths, clashes = [], missing = [] } = plan;
  const mending = new Mending(project, plan);
  const { mended, broken, renamed } = mending;
  const done = clashes.length === 0 && (agreed || broken.length + missing.length === 0);
  if (done) {
    const operations = [...mending.operations, ...plan.operations()];
    project.master.apply({ name, operations, save: true, checkValues: false });
    plan.finish?.();
  }
  return { done, paths, mended, broken, renamed, clashes, missing };
}

export function makeFolder(project: ProjectFiles, path: string): void {
  mkdirSync(authoredFile(project.root, new Places(project).claim(path)), { recursive: true });
}

function planOf(project: ProjectFiles, change: AssetChange): Plan {
  switch (change.kind) {
    case 'move':
      return planMove(project, new Map(change.moves));
    case 'delete':
      return planDelete(project, outermost(project, change.paths));
    case 'duplicate':
      return planDuplicate(project, outermost(project, change.paths));
    case 'import':
      return planImport(project, new Staging(project.root, change.upload), change.folder, change.clash);
    case 'create': {
      const { path, text } = change;
      return {
        name: `New ${summaryOf([new Places(project).claim(path)])}`,
        paths: [path],
        added: new Map([[path, () => text]]),
        operations: () => [{ op: 'createFile', file: path, text }],
      };
    }
    default:
      return fail('change-unknown', 'There is no such change to assets.', 'Reload the editor.');
  }
}

function planMove(project: ProjectFiles, given: ReadonlyMap<string, string>): Plan {
  const tops = outermost(project, [...given.keys()]).filter((from) => given.get(from) !== from);
  const moved = new Map<string, string>();
  for (const from of tops) {
    const to = given.get(from)!;
    checkInContent(to);
    if (isUnder(from, to)) fail('move-refused', `${from} can't go inside itself.`, 'Choose another folder.');
    const extension = extensionOf(project, from);
    const { table } = project.inventory;
    const isSameKind = folded(extension) === folded(extensionOf(project, to)) && !table.isSidecar(to);
    if (project.files.has(from) && !project.has(to) && !isSameKind)
      fail('move-refused', `${from} would become another kind of file as ${to}.`, 'Keep its extension.');
    for (const [old, next] of pairsOf(project, from, to)) moved.set(old, next);
  }
  // Only a change of case may take a path that is being left.
  const respelt = [...moved].filter(([from, to]) => folded(from) === folded(to)).map(([from]) => from);
  const places = new Places(project, respelt);
  for (const to of moved.values()) places.claim(to);
  const paths = tops.map((from) => given.get(from)!);
  const isRename = tops.length === 1 && posix.dirname(tops[0]!) === posix.dirname(paths[0]!);
  const folders = [...moved].filter(([from]) => project.folders.has(from));
  return {
    name: isRename ? `Rename ${summaryOf(tops)} to ${summaryOf(paths)}` : `Move ${summaryOf(tops)}`,
    paths,
    moved,
    operations: () =>
      [...moved].flatMap(([file, to]) => (project.files.has(file) ? { op: 'renameFile', file, to } : [])),
    finish() {
      removeIfEmpty(
        project,
        folders.map(([from]) => from),
      );
      keepFolders(project, [...folders.map(([, to]) => to), ...tops.map((from) => posix.dirname(from))]);
    },
  };
}

function planDelete(project: ProjectFiles, tops: readonly string[]): Plan {
  const files = new Set(tops.flatMap((path) => project.filesOf(path)));
  const folders = [...project.folders].filter((folder) => tops.some((top) => isUnder(top, folder)));
  return {
    name: `Delete ${summaryOf(tops)}`,
    paths: [],
    removed: new Set([...files, ...folders]),
    operations: () => Array.from(files, (file) => ({ op: 'deleteFile', file })),
    finish() {
      removeIfEmpty(project, folders);
      keepFolders(
        project,
        tops.map((path) => posix.dirname(path)),
      );
    },
  };
}

function planDuplicate(project: ProjectFiles, tops: readonly string[]): Plan {
  const places = new Places(project);
  const paths = tops.map((path) => places.claimNumbered(path, extensionOf(project, path)));
  const pairs = tops.flatMap((from, at) => pairsOf(project, from, paths[at]!));
  const files = pairs.filter(([from]) => project.files.has(from));
  const staging = new Staging(project.root, newEntityId());
  return {
    name: `Duplicate ${summaryOf(tops)}`,
    paths,
    added: new Map(files.map(([from, to]) => [to, () => project.textOf(from)])),
    operations: () =>
      files.map(([from, to]) => {
        staging.write(to, project.master.get(from)?.dirty ? project.textOf(from) : project.bytesOf(from));
        return staging.adding(to, to);
      }),
    finish() {
      staging.drop();
      keepFolders(
        project,
        pairs.flatMap(([from, to]) => (project.folders.has(from) ? to : [])),
      );
    },
  };
}

/** The new path of all that goes with a file or a folder, with each folder before what it holds. */
function pairsOf(project: ProjectFiles, from: string, to: string): [string, string][] {
  if (project.folders.has(from)) {
    const inside = [...project.folders, ...project.files].filter((path) => isUnder(from, path));
    return inside.map((path) => [path, to + path.slice(from.length)]);
  }
  const companions = project.companionsOf(to);
  const pairs = project.companionsOf(from).map((path, at): [string, string] => [path, companions[at]!]);
  return [[from, to], ...pairs.filter(([path]) => project.files.has(path))];
}

/** Those of the paths that are in none of the others. They must all be there. */
function outermost(project: ProjectFiles, paths: readonly string[]): string[] {
  for (const path of paths) {
    checkInContent(path);
    if (path === CONTENT_FOLDER || !project.has(path))
      fail('file-missing', `There is no ${path} among the assets.`, 'It may have been moved, or be a link.');
  }
  const folders = paths.filter((path) => project.folders.has(path));
  return [...new Set(paths)].filter((path) => !folders.some((one) => one !== path && isUnder(one, path)));
}

/** A batch knows only files, and takes away each folder that it empties. */
function keepFolders({ root }: ProjectFiles, folders: readonly string[]): void {
  for (const folder of folders) mkdirSync(pathInProject(root, folder), { recursive: true });
}

function removeIfEmpty({ root }: ProjectFiles, folders: readonly string[]): void {
  for (const folder of folders.toReversed()) {
    try {
      rmdirSync(pathInProject(root, folder));
    } catch {
      // It has gone already, or holds a hidden file.
    }
  }
}
