import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../../core/errors/index.ts';
import type { Project } from '../../../runtime/game/index.ts';
import type { TerminalView } from '../../../view/terminal/index.ts';
import { projectRoot, TERMINAL_ENTRY, type CookOptions } from '../../cook/index.ts';
import { loadProject, type LoadedProject } from './load-project.ts';

export function hasTerminalView(root: string): boolean {
  return existsSync(join(root, TERMINAL_ENTRY));
}

/** Loads a game with its terminal view, and without the one for pages. */
export async function loadTerminalGame(
  folder: string,
  options: CookOptions,
): Promise<{ project: Project; view: TerminalView }> {
  if (!hasTerminalView(projectRoot(folder)))
    fail(
      'terminal-view-missing',
      `The game has no ${TERMINAL_ENTRY}.`,
      "Write one, whose default export is terminalView({ … }) from 'tickwright/terminal'.",
    );
  const project = await loadProject(folder, { ...options, companion: TERMINAL_ENTRY });
  return { project, view: terminalViewOf(project) };
}

/** For a project that was loaded with the terminal's entry as its companion. */
export function terminalViewOf({ companion }: LoadedProject): TerminalView {
  const view = companion as TerminalView | undefined;
  if (typeof view?.update === 'function') return view;
  return fail(
    'view-invalid',
    `The default export of ${TERMINAL_ENTRY} is not a terminal view.`,
    'End it with `export default terminalView({ … })`.',
  );
}
