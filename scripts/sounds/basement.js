// Makes the music and effects of samples/basement. Run it with node.
import { CHIME, effectsIn, PULSE } from './arcade.js';
import { Sound } from './synth.js';

const { effect, file } = effectsIn('basement');

effect('tick', 0.06, 0.2, (sound) => sound.note({ pitch: 1100, to: 900, length: 0.02, decay: 0.01 }));
effect('done', 0.2, 0.4, (sound) =>
  sound
    .note({ wave: 'noise', length: 0.03, decay: 0.01, cutoff: 2500 })
    .tune('A3 E4', { wave: 'triangle', step: 0.06, decay: 0.05 }),
);
effect('refused', 0.25, 0.3, (sound) => sound.tune('A2 G#2', { ...PULSE, step: 0.1, cutoff: 900 }));
effect('good', 0.7, 0.35, (sound) => sound.tune('A4 E5 A5', { ...CHIME, step: 0.08 }));
effect('mail', 0.6, 0.3, (sound) => sound.tune('E6 C6', { ...CHIME, step: 0.11, decay: 0.1 }));
effect('warn', 0.45, 0.35, (sound) => sound.tune('F4 . F4', { wave: 'triangle', step: 0.1, decay: 0.09 }));
effect('bad', 0.9, 0.5, (sound) =>
  sound.tune('A3+Bb3 . A3+Bb3 -', { wave: 'saw', step: 0.16, cutoff: 1300, decay: 0.25 }),
);
effect('won', 3, 0.6, (sound) =>
  sound.tune('A3 E4 A4 B4 C#5 E5 A5+E6', { ...CHIME, step: 0.16, length: 1.6, decay: 0.6, release: 0.3 }),
);
effect('lost', 2.4, 0.6, (sound) =>
  sound
    .note({ wave: 'saw', pitch: 220, to: 22, length: 2, cutoff: 2400, cutoffTo: 80, release: 0.3 })
    .note({ wave: 'noise', length: 0.1, decay: 0.04, cutoff: 3000 }),
);

/** Slow chords over the hum of the mains, and a few notes that drip from the pipes. */
const BAR = 4;
const CHORDS = 'A2+E3+C4 - F2+C3+A3 - D2+A2+F3 - E2+B2+G3 E2+B2+G#3';
const DRIPS = `E5 . . . . B4 C5 . | . . A4 . . . . . | A5 . . . E5 . . . | . . C5 . . . . . |
               F5 . . E5 . . D5 . | . . A4 . . . . . | B4 . . . E5 . G5 . | . . . . G#4 . . .`;
new Sound({ seconds: 8 * BAR, rate: 16_000, loop: 0 })
  .tune(CHORDS, { wave: 'saw', step: BAR, gate: 0.95, attack: 1.5, release: 1.8, cutoff: 420, volume: 0.16 })
  .tune('x . . x . . . . '.repeat(8), { step: BAR / 8, pitch: 55, length: 0.4, decay: 0.2, volume: 0.3 })
  .tune(DRIPS, { ...CHIME, step: BAR / 8, volume: 0.1, echo: { seconds: 0.75, gain: 0.4, times: 3 } })
  .normalize(0.3)
  .save(file('music/hum.ogg'), { quality: -1 });
