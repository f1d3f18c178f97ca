import { TickwrightError } from '../../../core/errors/index.ts';
import { playbackOf, type Project } from '../../../runtime/game/index.ts';
import type { Divergence, Replay } from '../../../sim/replay/index.ts';
import { loadProject } from '../../build/load/index.ts';
import { projectRoot } from '../../cook/index.ts';
import { readReplay, UNVERIFIED } from '../recording.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

const REBUILT =
  'The replay plays unverified: it starts in mid-game, where rigid bodies are rebuilt and may drift.';

export async function replayVerb(
  file: string,
  options: { project: string; build?: string },
  terminal: Terminal,
): Promise<Report> {
  const replay = readReplay(file);
  const report = play(await loadProject(options.project, terminal.cooking()), replay, terminal);
  if (!replay.crash) return report;
  const { message, stack } = replay.crash;
  const { placesIn } = await import('../../build/index.ts');
  const places = placesIn(stack, projectRoot(options.project), options.build);
  return {
    ...report,
    data: { ...report.data, crash: { message, places } },
    lines: [`The player saw: ${message}`, ...places.map((place) => `  at ${place}`), ...report.lines],
  };
}

function play(project: Project, replay: Replay, terminal: Terminal): Report {
  const playback = playbackOf(project, replay);
  const notes = playback.verifying ? [] : [replay.fingerprint ? UNVERIFIED : REBUILT];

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
