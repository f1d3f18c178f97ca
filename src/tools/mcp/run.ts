import { fail, type TickwrightError } from '../../core/errors/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { StartOptions } from '../../sim/simulation/index.ts';
import { Timeline, WorldSource } from '../authoring/index.ts';
import { ENDLESS, repeatWatched } from '../check/index.ts';
import type { Session } from './session.ts';

export interface Start extends StartOptions {
  /** The file of the scene to start in. */
  readonly scene?: string | undefined;
}

/** A game that a client is playing. */
export interface Run {
  readonly start: Start;
  timeline: Timeline;
  readonly source: WorldSource;
  /** What it was made from. */
  readonly project: Project;
  readonly revision: number;
}

export async function startRun(session: Session, start: Start): Promise<Run> {
  const project = await session.project();
  const authored = await session.authored(start.scene);
  const revision = await session.documents.use((workspace) => session.revisionOf(workspace));
  let timeline!: Timeline;
  // The rules' `start` may never end, either.
  repeatWatched(() => ((timeline = new Timeline(authored, start)), false));
  const source = new WorldSource(() => run.timeline.simulation.world);
  const run: Run = { start, timeline, project, revision, source };
  return run;
}

/** Whether the code, the content or a document has changed since it started. */
export async function isOutdated(session: Session, { project, revision }: Run): Promise<boolean> {
  if (project !== (await session.project())) return true;
  return session.documents.use((workspace) => session.revisionOf(workspace) !== revision);
}

export function runOf({ run }: Session): Run {
  return (
    run ??
    fail('run-missing', 'No game has been started.', 'Call run first. With 0 ticks it only starts one.')
  );
}

/** Calls `step` until it returns false. A tick that throws, or never ends, leaves the run at the one before. */
export function advance(run: Run, step: () => boolean): void {
  try {
    repeatWatched(step);
  } catch (thrown) {
    const { position, project } = run.timeline;
    // A world that was stopped in the middle of a system can't even be restored.
    if ((thrown as TickwrightError).code === ENDLESS) run.timeline = run.timeline.under(project);
    run.timeline.seek(position);
    throw thrown;
  }
}
