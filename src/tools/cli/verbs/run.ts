import { consoleSink, createLog } from '../../../core/log/index.ts';
import { Random } from '../../../core/math/index.ts';
import { nodeThreads, TraceFile } from '../../../hosts/node/index.ts';
import { Game } from '../../../runtime/game/index.ts';
import { GameJobs } from '../../../runtime/jobs/index.ts';
import { RandomActions } from '../../../sim/input/index.ts';
import { loadProject } from '../../build/load/index.ts';
import { writeAtomically } from '../../cook/index.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

interface RunOptions {
  readonly ticks: number;
  readonly seed: string;
  readonly randomInput?: boolean;
  readonly record?: string;
  readonly workers?: number;
  readonly profile?: string;
}

export async function runVerb(folder: string, options: RunOptions, terminal: Terminal): Promise<Report> {
  const { ticks, seed, record, workers = 0, profile } = options;
  const project = await loadProject(folder, terminal.cooking());
  const profiler = profile === undefined ? undefined : new TraceFile(profile);
  const game = new Game(project, { seed, profiler, shared: workers > 0 && project.jobs?.loops });
  const log = createLog({ sink: consoleSink(console) });
  const jobs = workers > 0 ? new GameJobs(game, nodeThreads(workers, log)) : undefined;
  await (game.jobs = jobs)?.started;
  if (options.randomInput) {
    const player = new RandomActions(project.rules.actions, new Random(seed, 'random-input'));
    game.actions = { sample: () => [player.sample()] };
  }
  const recorder = record === undefined ? undefined : game.record();

  const progress = terminal.progress('Tick');
  let failure: unknown;
  try {
    for (let tick = 1; tick <= ticks; tick++) {
      for (let missing; (missing = jobs?.missing());) await missing;
      game.step();
      progress(tick, ticks);
    }
  } catch (thrown) {
    failure = thrown;
  }

  const stats = jobs?.stats;
  await jobs?.close();
  profiler?.close();
  if (recorder) writeAtomically(record!, `${JSON.stringify(recorder.replay())}\n`);
  const recorded = recorder ? [`Recorded in ${record}.`] : [];
  if (failure) return { data: { ticks: game.tick, recording: record }, lines: recorded, failure };
  const [hash, entities] = [game.simulation.hash(), game.simulation.world.entityCount];
  return {
    data: { ticks, hash, entities, fingerprint: project.fingerprint, recording: record, jobs: stats },
    lines: [
      `${counted(ticks, 'tick')}, ${counted(entities, 'entity', 'entities')}, hash ${hash}.`,
      ...recorded,
    ],
  };
}
