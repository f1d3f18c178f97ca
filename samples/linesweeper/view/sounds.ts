import { openAudio } from 'tickwright/view';
import { content } from '#content';
import {
  Counted,
  Dropped,
  Ended,
  Held,
  isUnderWay,
  LevelledUp,
  Locked,
  Round,
  Score,
  Scored,
  Shifted,
  Turned,
} from '../rules/state.ts';
import { WIDTH } from '../rules/well.ts';
import type { App } from './app.ts';
import { isBig } from './scene/beam.ts';

/** In semitones: each sweep of a combo rings a step further up the music's scale. */
const SCALE = [0, 2, 3, 5, 7, 9, 10, 12];
const MUFFLED = [{ kind: 'lowpass', frequency: 500 }] as const;

const panOf = (x: number): number => (x + 0.5) / WIDTH - 0.5;

export function openSounds(app: App): void {
  const { frame, ui } = app;
  const audio = openAudio(frame);
  const { sounds, music } = content;

  frame.subscribe(Counted, ({ left }) => audio.play(sounds, 'count', { pitch: left > 0 ? 1 : 2 }));
  frame.subscribe(Shifted, ({ x }) => audio.play(sounds, 'shift', { pan: panOf(x) }));
  frame.subscribe(Turned, ({ spin }) => audio.play(sounds, spin === 'none' ? 'turn' : 'count'));
  frame.subscribe(Held, () => audio.play(sounds, 'hold'));
  frame.subscribe(Dropped, ({ piece }) => audio.play(sounds, 'drop', { pan: panOf(piece.x) }));
  frame.subscribe(Locked, ({ piece }) => audio.play(sounds, 'lock', { pan: panOf(piece.x) }));
  frame.subscribe(LevelledUp, () => audio.play(sounds, 'level', { delay: 0.3 }));
  frame.subscribe(Ended, ({ won }) => audio.play(sounds, won ? 'won' : 'lost'));
  frame.subscribe(Scored, (sweep) => {
    const pitch = 2 ** (SCALE[Math.min(sweep.combo, SCALE.length - 1)]! / 12);
    audio.play(sounds, 'sweep', { pitch, volume: 0.55 + 0.1 * sweep.rows.length });
    if (isBig(sweep)) audio.play(sounds, 'blaze');
  });
  ui.onCue = (cue) => audio.play(sounds, cue === 'focus' || cue === 'adjust' ? 'focus' : 'choose');

  // The music follows the state and no event, so it is right after a loaded save too.
  let muffled = false;
  frame.eachFrame(() => {
    const playing = app.wellShows && isUnderWay(frame.game.get(Round));
    const track = audio.playMusic(playing ? music.watch : music.harbour, { fade: playing ? 0.5 : 3 });
    // A semitone higher, and so a little faster, for each third of the night.
    if (playing) track.pitch = 2 ** (Math.floor((frame.game.get(Score).level - 1) / 5) / 12);
    if (muffled === (playing && frame.paused)) return;
    muffled = !muffled;
    audio.bus('music').effects = muffled ? MUFFLED : [];
  });
}
