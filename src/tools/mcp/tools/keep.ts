import { z } from 'zod';
import { fail } from '../../../core/errors/index.ts';
import { formatPath } from '../../../core/schema/index.ts';
import { Preview, projectWith, type Workspace } from '../../authoring/index.ts';
import { checkProject } from '../../check/index.ts';
import type { Problem } from '../../cook/index.ts';
import { abridged, pageOf, PAGING } from '../paging.ts';
import type { Session } from '../session.ts';
import { tool, type Tool } from '../tool.ts';

const MOST_DEFAULT_TICKS = 60;

function travel(name: 'undo' | 'redo', description: string): Tool {
  return tool({
    name,
    description,
    input: { steps: z.int().min(1).max(100).default(1) },
    writes: true,
    async run({ steps }, { documents }) {
      const names: string[] = [];
      while (names.length < steps) {
        const step = await documents.use((workspace) => workspace[name]());
        if (step === undefined) break;
        names.push(step);
      }
      if (names.length === 0) fail('history-empty', `There is nothing to ${name}.`, 'Use scene_edit.');
      return { [name === 'undo' ? 'undone' : 'redone']: names, ...(await documents.use(standingOf)) };
    },
  });
}

const save = tool({
  name: 'save',
  description:
    'Writes unsaved documents to their files: all of them or none. Only the lines that changed are touched.',
  input: {
    files: z
      .array(z.string())
      .optional()
      .describe(
        "Paths in the project. The default is all that is unsaved, which includes an open editor's work.",
      ),
    keep: z
      .enum(['mine', 'theirs'])
      .optional()
      .describe('For a file that has also changed on disk: keep the edits here, or take what is on disk.'),
  },
  writes: true,
  run: ({ files, keep }, { documents }) =>
    documents.use(async (workspace) => {
      const chosen = files ?? workspace.unsaved;
      for (const file of chosen) await workspace.open(file);
      const wanted = workspace.unsaved.filter((file) => chosen.includes(file));
      const contested = keep ? wanted.filter((file) => workspace.get(file)?.conflict) : [];
      for (const file of contested) await workspace.resolve(file, keep!);
      await workspace.save(workspace.unsaved.filter((file) => wanted.includes(file)));
      const reloaded = keep === 'theirs' ? contested : [];
      return abridged({
        saved: wanted.filter((file) => !reloaded.includes(file)),
        reloaded: reloaded.length > 0 ? reloaded : undefined,
        unsaved: workspace.unsaved,
      }) as object;
    }),
});

const check = tool({
  name: 'check',
  description:
    'Finds mistakes in the content and the code, and then plays at random to find exceptions. Unsaved documents are checked and played as they are. No items means that all is well.',
  input: {
    ticks: z
      .int()
      .min(0)
      .max(3600)
      .optional()
      .describe(
        `The length of each random game. The default is ${MOST_DEFAULT_TICKS}, or less in a large world.`,
      ),
    ...PAGING,
  },
  async run({ ticks, ...page }, session) {
    const { unsaved, problems, result } = await session.documents.use(async (workspace) => ({
      unsaved: workspace.unsaved,
      problems: await unsavedProblems(session, workspace),
      result: await checkProject(session.root, {
        ticks,
        mostTicks: MOST_DEFAULT_TICKS,
        adapt: (project) => projectWith(project, workspace),
      }),
    }));
    const lines = [
      ...[...problems, ...result.problems.filter(({ file }) => !unsaved.includes(file))].map(lineOf),
      ...result.advice.map((advice) => `Advice: ${lineOf(advice)}`),
    ];
    return { ...pageOf(lines, page), ticksPlayed: result.ticks, unsaved };
  },
});

async function unsavedProblems(session: Session, workspace: Workspace): Promise<Problem[]> {
  // The check itself says why the code doesn't load.
  const project = await session.project().catch(() => undefined);
  return workspace.unsaved.flatMap((file) => {
    const { kind, conflict } = workspace.get(file)!;
    const found = conflict ? [{ ...conflict, file }] : [];
    if (!project || (kind !== 'scene' && kind !== 'prefab')) return found;
    const preview = new Preview(workspace, file, project);
    const inside = preview.problems().map(({ entity, at, code, problem, remedy }) => ({
      file,
      code,
      problem: `${formatPath(`${file} "${entity}"`, at)}: ${problem}`,
      remedy,
    }));
    preview.dispose();
    return [...found, ...inside];
  });
}

function lineOf({ problem, remedy, code }: Problem): string {
  return `${problem} ${remedy} [${code}]`;
}

export function standingOf({ unsaved, undoName, redoName }: Workspace): object {
  return { unsaved, nextUndo: undoName, nextRedo: redoName };
}

export const KEEPING: readonly Tool[] = [
  travel(
    'undo',
    "Takes back the latest step. With an editor open, that may be the person's: answers give the name of the next as nextUndo.",
  ),
  travel('redo', 'Does again what undo took back.'),
  save,
  check,
];
