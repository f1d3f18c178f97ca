// Makes the music and effects of samples/arena. Run it with node.
import { band, CHIME, effectsIn } from './arcade.js';

const { effect, file } = effectsIn('arena');
const NOISE = { wave: 'noise' };
const SAW = { wave: 'saw', cutoff: 5000, cutoffTo: 500 };

effect('shot', 0.22, 0.5, (sound) =>
  sound
    .note({ ...SAW, pitch: 1500, to: 170, length: 0.13, decay: 0.06 })
    .note({ pitch: 160, to: 55, length: 0.09, decay: 0.05 })
    .note({ ...NOISE, length: 0.03, decay: 0.012, volume: 0.4 }),
);
effect('launch', 0.6, 0.6, (sound) =>
  sound
    .note({ pitch: 130, to: 40, length: 0.15, decay: 0.08 })
    .note({ ...NOISE, attack: 0.02, length: 0.5, decay: 0.22, cutoff: 700, cutoffTo: 3600 }),
);
effect('blast', 1.3, 0.9, (sound) =>
  sound
    .note({ ...NOISE, length: 1.2, decay: 0.3, cutoff: 3200, cutoffTo: 90, volume: 1 })
    .note({ pitch: 95, to: 26, length: 0.6, decay: 0.22 }),
);
effect('hit', 0.1, 0.35, (sound) => sound.note({ ...CHIME, pitch: 'E6', length: 0.03, decay: 0.03 }));
effect('hurt', 0.22, 0.6, (sound) =>
  sound.note({ pitch: 150, to: 60, length: 0.15, decay: 0.07, fm: { ratio: 3.3, depth: 4 } }),
);
effect('wreck', 0.8, 0.7, (sound) =>
  sound
    .note({ ...SAW, pitch: 620, to: 40, length: 0.65, decay: 0.3, vibrato: { rate: 24, depth: 3 } })
    .note({ ...NOISE, length: 0.3, decay: 0.1, cutoff: 5000, cutoffTo: 400 }),
);
effect('kill', 0.7, 0.5, (sound) => sound.tune('B5 E6+B6', { ...CHIME, step: 0.08 }));
effect('collect', 0.5, 0.45, (sound) => sound.tune('E5 G5 B5 E6', { ...CHIME, step: 0.05, length: 0.25 }));
effect('fling', 0.5, 0.5, (sound) =>
  sound.note({
    wave: 'triangle',
    pitch: 110,
    to: 880,
    length: 0.4,
    decay: 0.2,
    vibrato: { rate: 18, depth: 1 },
  }),
);
effect('round', 1.6, 0.55, (sound) =>
  sound.tune('E4+B4 G4+D5 A4+E5 B4+E5+G#5 - - - -', { ...SAW, step: 0.16, decay: 0.6, volume: 0.2 }),
);

band({
  step: 0.21,
  lead: { wave: 'saw', cutoff: 1800, cutoffTo: 700, attack: 0.02, vibrato: { rate: 5, depth: 0.12 } },
  chords: 'Em Em C D Em G Am B',
  melody: `E4 - - B4 - - A4 G4 | F#4 - G4 - E4 - - . | E4 - - C5 - - B4 G4 | A4 - - - F#4 - D4 . |
           E4 - - B4 - - D5 E5 | D5 - B4 - G4 - - . | A4 - C5 - E5 - D5 C5 | B4 - - - D#4 - F#4 .`,
}).save(file('dusk.ogg'), { quality: -1 });
