import { fail } from '../../../../core/errors/index.ts';
import { newEntityId } from '../../../authoring/index.ts';
import {
  MOST_FILE_BYTES,
  MOST_IMPORT_BYTES,
  MOST_IMPORT_FILES,
  type ChangeOutcome,
  type Clash,
} from '../../line/assets.ts';
import { choose } from '../shell/questions.tsx';
import { agreesTo, follow, pageForQuestions } from './changing.tsx';
import { counted, sizeText } from './kinds.ts';
import type { Library } from './library.ts';
import { Uses } from './uses.tsx';

/** A file from the user's computer, and its path within what was dropped. */
type Offered = readonly [path: string, file: File];

const HIDDEN = /^(?:\.|node_modules$|__MACOSX$)/;

export function holdsFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

/** Call it within the event, after which the browser takes the files away. Folders come with all that they hold. */
export function droppedFiles({ dataTransfer }: DragEvent): Promise<Offered[]> {
  const items = [...dataTransfer!.items].filter(({ kind }) => kind === 'file');
  return filesAmong(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile()!));
}

async function filesAmong(entries: (FileSystemEntry | File)[]): Promise<Offered[]> {
  const found: Offered[] = [];
  for (const entry of entries) {
    if (HIDDEN.test(entry.name)) continue;
    if (!('fullPath' in entry)) found.push([entry.name, entry]);
    else if (entry.isFile) {
      const file = await new Promise<File>((done, failed) =>
        (entry as FileSystemFileEntry).file(done, failed),
      );
      found.push([entry.fullPath.slice(1), file]);
    } else {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> =>
        new Promise((done, failed) => reader.readEntries(done, failed));
      for (let some; (some = await next()).length > 0;) entries.push(...some);
    }
    if (found.length > MOST_IMPORT_FILES) break;
  }
  return found;
}

/** Opens the system's file dialog. Cancelling it gives none. */
export function pickFiles(): Promise<Offered[]> {
  const input = Object.assign(pageForQuestions().createElement('input'), { type: 'file', multiple: true });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve(filesAmong([...input.files!])));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}

/** One step of the history, after any questions about missing parts and files that are in the way. */
export async function importFiles(
  library: Library,
  files: readonly Offered[],
  folder: string,
): Promise<void> {
  if (files.length === 0) return;
  const { editor } = library;
  const upload = newEntityId();
  let outcome: ChangeOutcome | undefined;
  try {
    await stage(library, upload, files);
    outcome = await settle(library, upload, folder);
  } finally {
    library.busy.value = undefined;
    if (!outcome) void editor.server.call('assets.dropStaged', upload).catch(() => {});
  }
  if (!outcome) return;
  editor.showPanel('assets');
  await follow(library, outcome);
}

async function stage({ editor, busy }: Library, upload: string, files: readonly Offered[]): Promise<void> {
  for (const [path, { size }] of files)
    if (size > MOST_FILE_BYTES)
      fail(
        'file-too-large',
        `${path} is over ${sizeText(MOST_FILE_BYTES)}.`,
        'Make it smaller, or split it.',
      );
  if (
    files.length > MOST_IMPORT_FILES ||
    files.reduce((sum, [, { size }]) => sum + size, 0) > MOST_IMPORT_BYTES
  ) {
    const problem = `An import may have ${MOST_IMPORT_FILES} files and ${sizeText(MOST_IMPORT_BYTES)}.`;
    fail('import-too-large', problem, 'Import fewer at a time.');
  }
  for (const [at, [path, file]] of files.entries()) {
    busy.value = `Importing ${at + 1} of ${files.length}…`;
    await editor.server.call('assets.stage', {
      upload,
      path,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
  }
}

async function settle(library: Library, upload: string, folder: string): Promise<ChangeOutcome | undefined> {
  let clash: Clash | undefined;
  let [mayLack, agreed] = [false, false];
  for (;;) {
    const change = { kind: 'import', upload, folder, clash } as const;
    const outcome = await library.editor.server.call('assets.change', { change, agreed });
    if (outcome.done) return outcome;
    if (outcome.missing.length > 0 && !mayLack) {
      const answer = await askForMissing(outcome);
      if (answer === undefined) return undefined;
      if (answer === 'add') await stage(library, upload, await pickFiles());
      else mayLack = true;
    } else if (outcome.clashes.length > 0) {
      clash = await askAboutClashes(outcome);
      if (!clash) return undefined;
    } else if (outcome.broken.length === 0 || (await agreesTo(change, outcome))) agreed = true;
    else return undefined;
  }
}

function askForMissing({ missing }: ChangeOutcome): Promise<'add' | 'anyway' | undefined> {
  return choose(pageForQuestions(), {
    title: `The import needs ${counted(missing.length, 'more file')}`,
    message: 'A browser can read only the files that you pick. Dropping their whole folder brings them all.',
    details: <Uses label="Missing files" uses={missing} />,
    choices: [
      { answer: 'anyway', title: 'Import anyway' },
      { answer: undefined, title: 'Cancel' },
      { answer: 'add', title: 'Add files…', variant: 'primary', isDefault: true },
    ],
  });
}

function askAboutClashes({ clashes }: ChangeOutcome): Promise<Clash | undefined> {
  const [first] = clashes;
  return choose(pageForQuestions(), {
    title:
      clashes.length === 1
        ? `There is a different ${first} already`
        : `${clashes.length} different files are there already`,
    message: 'Keeping both gives the new one a number. Undo brings back what is replaced.',
    details: clashes.length > 1 && (
      <ul class="asset-uses" aria-label="Files in the way">
        {clashes.map((path) => (
          <li class="ellipsis">{path}</li>
        ))}
      </ul>
    ),
    choices: [
      { answer: 'replace', title: 'Replace', variant: 'danger' },
      { answer: undefined, title: 'Cancel' },
      { answer: 'keep', title: 'Keep both', variant: 'primary', isDefault: true },
    ],
  });
}
