import { Recorder, type Replay } from '../../../sim/replay/index.ts';
import { RuleError } from '../../../sim/schedule/index.ts';
import type { Origin } from '../../../sim/simulation/index.ts';
import type { Timeline } from './timeline.ts';

/** A run of this many ticks is hashed at each, and a longer one no more often in all. */
const MOST_HASHES = 2000;

/**
 * The run as a replay, which ends at a tick that throws. A project with no fingerprint differs from the one on disk, so
 * its first state is stored in place of its seed.
 */
export function replayOf(timeline: Timeline): Replay {
  const { id, fingerprint } = timeline.project;
  const { start } = timeline.replay;
  const origin = fingerprint === '' || 'state' in start ? undefined : (start as Origin);
  const hashEvery = Math.max(1, Math.ceil(timeline.length / MOST_HASHES));
  const recorder = new Recorder(timeline.copyAt(0), { project: id, fingerprint }, origin, { hashEvery });
  try {
    for (let at = 1; at <= timeline.length; at++) recorder.step(timeline.inputAt(at));
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
  }
  return recorder.replay();
}

/** A Vitest file that plays a replay, which lies beside it as `file`. */
export function testOf(replay: Replay, title: string, file: string): string {
  const outcome =
    replay.hash === null
      ? ['// Its last tick threw when it was recorded.', `expect(game.playback?.done).toBe(true);`]
      : [
          '// Any change to the outcome fails this. To allow some, expect only what matters, as with game.one(…).',
          `expect(game.hash()).toBe('${replay.hash}');`,
        ];
  return `import { parseReplay } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { expect, test } from 'vitest';
import project from '#project';
import recording from ${JSON.stringify(`./${file}?raw`)};

test(${JSON.stringify(title)}, async () => {
  const game = await simulate(project, { replay: parseReplay(recording) });
  game.step(${replay.ticks});
  ${outcome.join('\n  ')}
});
`;
}
