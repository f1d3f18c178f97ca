import { Jumped, Landed } from 'tickwright';
import { openAudio } from 'tickwright/view';
import { content } from '#content';
import { Fox, Happened, Run } from '../rules/state.ts';
import type { App } from './app.ts';

const TRACKS = [content.music.meadow, content.music.hollow, content.music.summit];
/** In semitones: berries that are picked in quick succession climb it. */
const SCALE = [0, 2, 4, 7, 9, 12];

export function openSounds({ frame, ui }: App): void {
  const audio = openAudio(frame);
  const { sounds } = content;
  const streak = { count: 0, until: 0 };

  frame.subscribe(Jumped, () => audio.play(sounds, 'jump'));
  frame.subscribe(Landed, ({ entity, speed }) => {
    if (frame.game.has(entity, Fox)) audio.play(sounds, 'land', { volume: Math.min(1, speed / 300) });
  });
  frame.subscribe(Happened, ({ what, x, y }) => {
    if (what === 'berry') {
      streak.count = frame.time < streak.until ? Math.min(streak.count + 1, SCALE.length - 1) : 0;
      streak.until = frame.time + 0.8;
      audio.play(sounds, what, { pitch: 2 ** (SCALE[streak.count]! / 12) });
    } else audio.play(sounds, what, what === 'slam' ? { at: { x, y } } : {});
  });
  ui.onCue = () => audio.play(sounds, 'menu');
  frame.subscribe(
    (game) => game.get(Run).level,
    (level) => audio.playMusic(TRACKS[level % TRACKS.length]!),
  );
}
