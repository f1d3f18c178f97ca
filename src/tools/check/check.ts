import { describeEntity } from '../../core/ecs/index.ts';
import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { bakeProblems } from '../bake/index.ts';
import { checkContent, compileProject, hasTerminalView, terminalViewOf } from '../build/load/index.ts';
import {
  ContentError,
  cookProject,
  RULES_ENTRY,
  TERMINAL_ENTRY,
  type CookOptions,
  type CookResult,
  type Problem,
} from '../cook/index.ts';
import type { Fault } from './faults.ts';
import { reviewOnline } from './online.ts';
import { findOutsideState, type Disagreement, type PlayOptions } from './outside-state.ts';
import { StereoSearch } from './sounds.ts';
import { checkStrings } from './strings.ts';
import { playTerminalView } from './terminal-view.ts';

/** Those that were found by playing also say where in the game. */
export interface CheckProblem extends Problem {
  readonly tick?: number;
  readonly system?: string;
  /** As in `12v3`. */
  readonly entity?: string;
  readonly field?: string;
  /** What was thrown, whose stack leads to the line. */
  readonly cause?: unknown;
}

/** For `checkProject`. */
export interface CheckOptions extends CookOptions, PlayOptions {
  /** Gives the game that is played, in place of the one on disk. */
  readonly adapt?: (project: Project) => Project;
}

/** What `checkProject` found. */
export interface CheckResult {
  readonly problems: readonly CheckProblem[];
  /** What is worth mending, but fails no check. */
  readonly advice: readonly Problem[];
  /** How many were played. None, if something else had to be mended first. */
  readonly ticks: number;
}

/** Finds what is wrong with a game's content, with its code, and with how it plays. */
export async function checkProject(folder: string, options: CheckOptions = {}): Promise<CheckResult> {
  const cooked = await cookProject(folder, options);
  // Not at the top, since it needs the bundler, and `fuzz` and `checkReplay` share this file's index.
  const { reviewGame } = await import('../build/index.ts');
  const inCode = await reviewGame(cooked.root);
  const problems: CheckProblem[] = [...cooked.problems, ...inCode];
  let load;
  let project;
  try {
    // A broken asset needn't hide the mistakes in the scenes.
    load = await compileProject({ ...cooked, problems: [] }, { reviewed: true });
    project = await load();
    checkContent(cooked.root, project);
    if (cooked.problems.length === 0) problems.push(...(await bakeProblems(cooked, project.rules)));
  } catch (thrown) {
    // Rules that were refused are likely to throw as they load, which is then no news.
    if (thrown instanceof ContentError) problems.push(...thrown.problems);
    else if (inCode.length === 0) problems.push(thrownProblem(thrown, RULES_ENTRY));
  }
  // A translation can't affect play, so its mistakes don't keep the game from being played.
  const inStrings = checkStrings(cooked.root, cooked.manifest, cooked.paths, cooked.reports);
  const stereo = new StereoSearch(cooked);
  if (!load || !project || problems.length > 0)
    return { problems: [...problems, ...inStrings], advice: stereo.findings, ticks: 0 };
  const { adapt = (saved) => saved } = options;
  const loadPlayed = async (): Promise<Project> => adapt(await load());
  const { ticks, disagreements, faults } = await findOutsideState(loadPlayed, options, (...seen) =>
    stereo.inWorld(...seen),
  );
  // A game that throws or hangs would only do so again.
  const online =
    faults.length === 0
      ? reviewOnline(adapt(project), options.ticks ?? options.mostTicks)
      : { problems: [], advice: [] };
  const inTerminal = faults.length === 0 ? await terminalProblems(cooked, options) : [];
  return {
    problems: [
      ...inStrings,
      ...[...disagreements, ...faults].map(playingProblem),
      ...online.problems,
      ...inTerminal,
    ],
    advice: [...stereo.findings, ...online.advice],
    ticks,
  };
}

async function terminalProblems(cooked: CookResult, options: CheckOptions): Promise<CheckProblem[]> {
  if (!hasTerminalView(cooked.root)) return [];
  try {
    const project = await (await compileProject(cooked, { reviewed: true, companion: TERMINAL_ENTRY }))();
    await playTerminalView(project, terminalViewOf(project), options.ticks ?? options.mostTicks);
    return [];
  } catch (thrown) {
    return thrown instanceof ContentError ? [...thrown.problems] : [thrownProblem(thrown, TERMINAL_ENTRY)];
  }
}

function thrownProblem(cause: unknown, file: string): CheckProblem {
  const { code, problem, remedy } =
    cause instanceof TickwrightError
      ? cause
      : {
          code: 'game-threw',
          problem: `${messageOf(cause).replace(/\.$/, '')}.`,
          remedy: 'Mend the code that threw.',
        };
  return { file, code, problem, remedy, cause };
}

function playingProblem({ error, tick, system, entity, field }: Disagreement | Fault): CheckProblem {
  const { code, problem, remedy } = error;
  return {
    file: RULES_ENTRY,
    code,
    problem,
    remedy,
    tick,
    system,
    entity: entity && describeEntity(entity),
    field,
    cause: error.cause,
  };
}
