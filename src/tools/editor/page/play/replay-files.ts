import { MAX_REPLAY_LENGTH, parseReplay } from '../../../../sim/replay/index.ts';
import { replayOf, testOf, type Timeline } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';

export function openReplay(editor: Editor): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file', accept: '.replay,.json' });
  picker.addEventListener('change', async () => {
    const file = picker.files![0];
    try {
      // One byte more is enough for it to be refused.
      if (file)
        await editor.play.start({ replay: parseReplay(await file.slice(0, MAX_REPLAY_LENGTH + 1).text()) });
      editor.showPanel('timeline');
    } catch (error) {
      editor.report(error);
    }
  });
  picker.click();
}

/** Writes the run as a replay, and with `asTest` a test beside it. */
export async function exportRun(editor: Editor, timeline: Timeline, asTest: boolean): Promise<void> {
  editor.play.pause();
  const folder = asTest ? 'tests' : 'replays';
  const hasUnsaved = editor.workspace.unsaved.length > 0;
  const title = await editor.prompt({
    title: asTest ? 'Export the run as a test' : 'Save the run as a replay',
    message: `It goes in ${folder}/.${hasUnsaved ? ' Your changes are saved with it, since it depends on them.' : ''}`,
    label: 'Name',
    action: asTest ? 'Export' : 'Save',
    check: (text) => (stemOf(text) ? undefined : 'Give it a name with a letter or a digit.'),
  });
  if (title === undefined) return;
  const replay = replayOf(timeline);
  const file = `${stemOf(title)}.replay`;
  const texts = {
    [file]: `${JSON.stringify(replay)}\n`,
    ...(asTest && { [`${stemOf(title)}.test.ts`]: testOf(replay, title.trim(), file) }),
  };
  const operations = Object.entries(texts).map(
    ([name, text]) => ({ op: 'createFile', file: `${folder}/${name}`, text }) as const,
  );
  if (!editor.apply({ name: `Export ${title.trim()}`, operations })) return;
  await editor.workspace.save();
  editor.notify(`Wrote ${operations.at(-1)!.file}.`);
}

function stemOf(title: string): string {
  return (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
}
