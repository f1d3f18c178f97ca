// Makes the music and effects of samples/local-multiplayer. Run it with node.
import { band, CHIME, effectsIn, PULSE } from './arcade.js';

const { effect, file } = effectsIn('local-multiplayer');
const MEOW = { wave: 'saw', cutoff: 2400, cutoffTo: 700, attack: 0.04, vibrato: { rate: 2.2, depth: 4 } };

effect('join', 0.3, 0.4, (sound) => sound.tune('A5 E6 A6', { wave: 'triangle', step: 0.06, decay: 0.08 }));
effect('dash', 0.2, 0.25, (sound) =>
  sound.note({ wave: 'noise', attack: 0.03, length: 0.13, cutoff: 900, cutoffTo: 5000 }),
);
effect('take', 0.25, 0.35, (sound) =>
  sound.tune('E5 A5', { ...CHIME, step: 0.05, length: 0.14, decay: 0.06 }),
);
effect('store', 0.8, 0.5, (sound) => sound.tune('A4 C#5 E5 A5', { ...CHIME, step: 0.07 }));
effect('bump', 0.2, 0.55, (sound) =>
  sound
    .note({ pitch: 220, to: 80, length: 0.08, decay: 0.05 })
    .note({ at: 0.03, pitch: 1900, to: 2700, length: 0.08, volume: 0.2 }),
);
effect('spot', 0.45, 0.35, (sound) => sound.note({ ...MEOW, pitch: 560, to: 480, length: 0.36 }));
effect('catch', 0.45, 0.55, (sound) => sound.tune('E6 C6 A5 D#5', { ...PULSE, step: 0.08, decay: 0.1 }));
effect('count', 0.3, 0.4, (sound) => sound.note({ ...PULSE, pitch: 'A4', length: 0.18, decay: 0.15 }));

band({
  step: 0.19,
  lead: { ...CHIME, length: 0.25, decay: 0.1 },
  chords: 'Am Am Dm E Am C F E',
  melody: `A4 . C5 . E5 D#5 E5 . | A5 . E5 . C5 . . B4 | D5 . F5 . A5 G#5 A5 . | G#5 . E5 . B4 . . . |
           A4 C5 E5 A5 . E5 C5 . | G5 . E5 G5 C6 . G5 . | A5 . F5 . C5 D5 D#5 . | E5 . G#4 . B4 . . .`,
}).save(file('tiptoe.ogg'), { quality: -1 });
