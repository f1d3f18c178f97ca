// The voices and the backing band that the pixel-art samples share.
import { join } from 'node:path';
import { ROOT } from '../shell.js';
import { hertz, Sound } from './synth.js';

export const PULSE = { wave: 'square', duty: 0.25, cutoff: 3200 };
export const CHIME = { fm: { ratio: 2, depth: 0.9 }, length: 0.45, decay: 0.18, release: 0.06 };
const LEAD = { ...PULSE, cutoff: 2000, decay: 0.3, sustain: 0.4, vibrato: { rate: 5.5, depth: 0.1 } };

export function effectsIn(sample) {
  const file = (name) => join(ROOT, 'samples', sample, 'content', name);
  const effect = (name, seconds, peak, make) =>
    make(new Sound({ seconds, rate: 22_050 }))
      .normalize(peak)
      .save(file(`sfx/${name}.mp3`), { kilobits: 24 });
  return { file, effect };
}

/** A loop with a bar of eight steps for each chord, such as `G` or `F#m`. */
export function band({ step, chords, melody, lead = LEAD, drums = true }) {
  const bars = chords.split(' ');
  const sound = new Sound({ seconds: bars.length * 8 * step, rate: 16_000, loop: 0 });
  bars.forEach((chord, bar) => {
    const root = hertz(`${chord.replace('m', '')}2`);
    const third = chord.endsWith('m') ? 3 : 4;
    const play = (semitones, voice) =>
      semitones.forEach((up, i) => {
        if (up !== null) sound.note({ ...voice, pitch: root * 2 ** (up / 12), at: (8 * bar + i) * step });
      });
    play([0, null, 7, null, 0, 0, 7, null], {
      wave: 'triangle',
      length: step * 0.9,
      decay: 0.4,
      volume: 0.4,
    });
    play([12, 19, 24, 19, 12 + third, 19, 24 + third, 19], {
      ...PULSE,
      cutoff: 1200,
      length: step * 0.7,
      decay: 0.09,
      volume: 0.08,
    });
  });
  if (drums)
    sound
      .tune('x . . . x x . . '.repeat(bars.length), {
        step,
        pitch: 130,
        to: 45,
        length: 0.1,
        decay: 0.05,
        volume: 0.35,
      })
      .tune('. . x . . . x . '.repeat(bars.length), {
        step,
        wave: 'noise',
        length: 0.07,
        decay: 0.03,
        cutoff: 4000,
        volume: 0.14,
      });
  return sound
    .tune(melody, { ...lead, step, volume: 0.17, echo: { seconds: 3 * step, gain: 0.25, times: 2 } })
    .normalize(0.4);
}
