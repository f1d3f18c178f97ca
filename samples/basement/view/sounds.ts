import type { Ui } from 'tickwright/ui';
import { openAudio, type Frame } from 'tickwright/view';
import { content } from '#content';
import { Said } from '../rules/story/index.ts';

/** Starts the music, and gives each message the sound of its tone. The result plays what else the view has to say. */
export function openSounds(frame: Frame, ui: Ui): (cue: 'done' | 'refused' | 'won' | 'lost') => void {
  const audio = openAudio(frame);
  audio.playMusic(content.music.hum);
  ui.onCue = () => audio.play(content.sounds, 'menu');
  frame.subscribe(Said, ({ tone }) => tone !== 'info' && audio.play(content.sounds, tone));
  return (cue) => void audio.play(content.sounds, cue);
}
