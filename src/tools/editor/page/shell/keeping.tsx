// The questions on which someone's work hangs. Escape always leaves both versions as they are.

import type { Conflict } from '../../../authoring/index.ts';
import { kindOfFile } from './file-names.ts';
import { choose, type Choice } from './questions.tsx';
import type { Shell } from './shell.ts';

const CONFLICTS: Record<Conflict['disk'], { happened: string; mine?: string; theirs?: string }> = {
  changed: { happened: 'changed on disk', mine: 'Keep my version', theirs: "Take the disk's" },
  deleted: { happened: 'was deleted on disk', mine: 'Keep my version', theirs: 'Let it go' },
  broken: { happened: "can't be read on disk" },
};

export function conflictsOf({ editor }: Shell): string[] {
  void editor.revision.value;
  return editor.workspace.unsaved.filter((path) => editor.workspace.get(path)?.conflict);
}

/** Asks about each conflict as it arises. */
export function watchConflicts(shell: Shell): void {
  let known: readonly string[] = [];
  const look = (): void => {
    const before = known;
    known = conflictsOf(shell);
    if (known.some((path) => !before.includes(path))) settleConflicts(shell).catch(shell.editor.report);
  };
  shell.editor.workspace.listen(look);
  look();
}

const settling = new WeakMap<Shell, Promise<void>>();

/** One dialog at a time, however many ask. */
export function settleConflicts(shell: Shell): Promise<void> {
  const askAll = async (): Promise<void> => {
    const asked = new Set<string>();
    for (let path; (path = conflictsOf(shell).find((one) => !asked.has(one))); asked.add(path))
      await askAbout(shell, path);
  };
  if (!settling.has(shell))
    settling.set(
      shell,
      askAll().finally(() => settling.delete(shell)),
    );
  return settling.get(shell)!;
}

async function askAbout({ editor: { workspace }, windows }: Shell, path: string): Promise<void> {
  const conflict = workspace.get(path)!.conflict!;
  const { happened, mine, theirs } = CONFLICTS[conflict.disk];
  const choices: Choice<'mine' | 'theirs' | undefined>[] = [
    { answer: undefined, title: 'Decide later', isDefault: true },
  ];
  if (theirs) choices.push({ answer: 'theirs', title: theirs, variant: 'danger' });
  if (mine) choices.push({ answer: 'mine', title: mine, variant: 'primary' });
  // Another tab, or the disk, may settle it first.
  const settled = new AbortController();
  const stop = workspace.listen(() => workspace.get(path)?.conflict || settled.abort());
  const answer = await choose(windows.focused, {
    title: `${path} ${happened}`,
    message: mine
      ? "You have unsaved changes to it here. It can't be saved until you choose, and the other version will be replaced."
      : `Your unsaved changes are kept. ${conflict.problem} ${conflict.remedy}`,
    choices,
    signal: settled.signal,
  });
  stop();
  if (answer) await workspace.resolve(path, answer);
}

/** For work that was unsaved when the editor's server last ended. */
export async function offerRecovered(
  { editor, windows }: Shell,
  recovered: readonly string[],
): Promise<void> {
  const { workspace } = editor;
  const paths = recovered.filter((path) => workspace.unsaved.includes(path));
  if (paths.length === 0) return;
  const answer = await choose(windows.focused, {
    title: 'Unsaved work was recovered',
    message: 'The editor last closed with changes to these files. They are back, and still unsaved.',
    details: (
      <ul class="file-list">
        {paths.map((path) => (
          <li>{path}</li>
        ))}
      </ul>
    ),
    choices: [
      { answer: 'discard', title: 'Discard changes', variant: 'danger' },
      { answer: 'keep', title: 'Keep working', variant: 'primary', isDefault: true },
    ],
  });
  // Each gets a tab, and the last comes to the front: the one that was there, if it is among them.
  const isInFront = (path: string): number => Number(path === editor.document.value);
  for (const path of paths.toSorted((one, other) => isInFront(one) - isInFront(other))) {
    if (answer === 'discard') await workspace.revert(path);
    else if (kindOfFile(path)) await editor.open(path);
  }
}
