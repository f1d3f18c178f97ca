import { Random } from '../../../core/math/index.ts';
import { Game } from '../../../runtime/game/index.ts';
import { RandomActions } from '../../../sim/input/index.ts';
import { loadProject } from '../../build/index.ts';
import { writeAtomically } from '../../cook/index.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

interface RunOptions {
  readonly ticks: number;
  readonly seed: string;
  readonly randomInput?: boolean;
  readonly record?: string;
}

export async function runVerb(folder: string, options: RunOptions, terminal: Terminal): Promise<Report> {
  const { ticks, seed, record } = options;
  const project = await loadProject(folder, terminal.cooking());
  const game = new Game(project, { seed });
  if (options.randomInput) {
    const player = new RandomActions(project.rules.actions, new Random(seed, 'random-input'));
    game.actions = { sample: () => [player.sample()] };
  }
  const recorder = record === undefined ? undefined : game.record();

  const progress = terminal.progress('Tick');
  let failure: unknown;
  try {
    for (let tick = 1; tick <= ticks; tick++) {
      game.step();
      progress(tick, ticks);
    }
  } catch (thrown) {
    failure = thrown;
  }

  if (recorder) writeAtomically(record!, `${JSON.stringify(recorder.replay())}\n`);
  const recorded = recorder ? [`Recorded in ${record}.`] : [];
  if (failure) return { data: { ticks: game.tick, recording: record }, lines: recorded, failure };
  const [hash, entities] = [game.simulation.hash(), game.simulation.world.entityCount];
  return {
    data: { ticks, hash, entities, fingerprint: project.fingerprint, recording: record },
    lines: [
      `${counted(ticks, 'tick')}, ${counted(entities, 'entity', 'entities')}, hash ${hash}.`,
      ...recorded,
    ],
  };
}
