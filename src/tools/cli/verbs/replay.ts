import { TickwrightError } from '../../../core/errors/index.ts';
import { playbackOf } from '../../../runtime/game/index.ts';
import type { Divergence } from '../../../sim/replay/index.ts';
import { loadProject } from '../../build/index.ts';
import { readReplay, UNVERIFIED } from '../recording.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function replayVerb(
  file: string,
  options: { project: string },
  terminal: Terminal,
): Promise<Report> {
  const replay = readReplay(file);
  const project = await loadProject(options.project, terminal.cooking());
  const playback = playbackOf(project, replay);
  const notes = playback.verifying ? [] : [UNVERIFIED];

  const progress = terminal.progress('Tick');
  try {
    while (!playback.done && !playback.divergence) {
      playback.step();
      progress(playback.position, replay.ticks);
    }
  } catch (failure) {
    return { data: { ticks: playback.position + 1, verified: false }, lines: notes, failure };
  }

  const { position: ticks, divergence } = playback;
  const hash = playback.simulation.hash();
  if (divergence)
    return { data: { ticks, hash, verified: false, divergence }, lines: [], failure: diverged(divergence) };
  const verified = playback.verifying && replay.hash !== null;
  if (replay.hash === null) notes.push('Its last tick threw when it was recorded, and did not now.');
  return {
    data: { ticks, hash, verified },
    lines: [`${counted(ticks, 'tick')}, hash ${hash}${verified ? ', verified' : ''}.`, ...notes],
  };
}

function diverged({ tick, lastAgreed, expected, actual }: Divergence): TickwrightError {
  const since = lastAgreed !== null && lastAgreed < tick - 1 ? `, having agreed at tick ${lastAgreed}` : '';
  return new TickwrightError(
    'replay-diverged',
    `The game differs from the recording at tick ${tick}${since}: its hash is ${actual}, not ${expected}.`,
    'Look for rules that keep state outside the world or read a clock, unless the file was edited.',
  );
}
