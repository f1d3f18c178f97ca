// Makes the music and effects of samples/platformer. Run it with node.
import { band, CHIME, effectsIn, PULSE } from './arcade.js';

const { effect, file } = effectsIn('platformer');

effect('jump', 0.16, 0.3, (sound) =>
  sound.note({ ...PULSE, pitch: 290, to: 640, length: 0.11, decay: 0.09 }),
);
effect('land', 0.1, 0.3, (sound) =>
  sound
    .note({ pitch: 150, to: 70, length: 0.06, decay: 0.03 })
    .note({ wave: 'noise', length: 0.05, decay: 0.02, cutoff: 1400 }),
);
effect('berry', 0.3, 0.35, (sound) =>
  sound.tune('G5 D6', { ...CHIME, step: 0.05, length: 0.18, decay: 0.07 }),
);
effect('stomp', 0.2, 0.6, (sound) =>
  sound
    .note({ ...PULSE, pitch: 520, to: 110, length: 0.12, decay: 0.08 })
    .note({ wave: 'noise', length: 0.05, decay: 0.02, cutoff: 3000 }),
);
effect('spring', 0.4, 0.5, (sound) =>
  sound.note({
    wave: 'triangle',
    pitch: 170,
    to: 700,
    length: 0.32,
    decay: 0.2,
    vibrato: { rate: 24, depth: 2 },
  }),
);
effect('hurt', 0.5, 0.55, (sound) =>
  sound
    .note({ wave: 'noise', length: 0.12, decay: 0.05, cutoff: 4000 })
    .tune('. E5 C5 G#4 E4', { ...PULSE, step: 0.075, decay: 0.1, volume: 0.3 }),
);
effect('return', 0.25, 0.3, (sound) =>
  sound.tune('G4 B4 D5', { wave: 'triangle', step: 0.055, decay: 0.08 }),
);
effect('lantern', 0.8, 0.45, (sound) => sound.tune('D5 G5 A5 D6', { ...CHIME, step: 0.08 }));
effect('bell', 2.4, 0.7, (sound) =>
  sound.tune('G4+G5 . D5 . G4+B5+G6', {
    step: 0.17,
    fm: { ratio: 1.41, depth: 1.3 },
    length: 1.5,
    decay: 0.5,
    release: 0.2,
  }),
);
effect('button', 0.2, 0.45, (sound) => sound.tune('D4 A4', { ...PULSE, step: 0.07, decay: 0.05 }));
effect('tick', 0.06, 0.3, (sound) => sound.note({ pitch: 1400, to: 1100, length: 0.025, decay: 0.01 }));
effect('slam', 0.35, 0.7, (sound) =>
  sound
    .note({ pitch: 120, to: 40, length: 0.25, decay: 0.1 })
    .note({ wave: 'noise', length: 0.25, decay: 0.07, cutoff: 2000, cutoffTo: 250 }),
);
effect('crumble', 0.45, 0.35, (sound) =>
  sound.tune('x x . x x x', { wave: 'noise', step: 0.065, decay: 0.02, cutoff: 1800 }),
);

band({
  step: 0.2,
  chords: 'G Em C D G Em Am D C D Bm Em C Am D D',
  melody: `B4 - D5 G5 . D5 B4 D5 | E5 - G5 E5 B4 - . . | C5 - E5 G5 . A5 G5 E5 | F#5 - D5 A4 D5 - . . |
           B4 - D5 G5 . A5 B5 A5 | G5 - E5 B4 E5 - . G5 | A5 G5 E5 C5 . E5 C5 B4 | A4 - D5 - F#5 - . . |
           G5 - - E5 C6 - B5 G5 | A5 - - F#5 D5 - E5 F#5 | B5 - F#5 D5 . F#5 B5 A5 | G5 - - E5 - - . . |
           E5 G5 . E5 C5 - D5 E5 | C5 E5 . A5 - G5 E5 C5 | D5 - F#5 - A5 - F#5 E5 | D5 - - - . . A4 .`,
}).save(file('music/meadow.ogg'), { quality: -1 });

band({
  step: 0.25,
  lead: CHIME,
  drums: false,
  chords: 'Em Em C B Em G Am B',
  melody: `E5 . . B4 . . G5 F#5 | E5 . B4 . . . . . | E5 . . C5 . . G5 A5 | F#5 . D#5 . B4 . . . |
           B5 . . G5 . . E5 F#5 | G5 . D5 . . . B4 . | C5 . E5 . A5 . G5 E5 | F#5 . . . D#5 . . .`,
}).save(file('music/hollow.ogg'), { quality: -1 });

band({
  step: 0.18,
  chords: 'Bm G D A Bm G Em F# G A D Bm G Em F# F#',
  melody: `F#5 - - B5 - - A5 F#5 | G5 - D5 - B4 - D5 E5 | F#5 - - A5 - - F#5 D5 | E5 - - - C#5 - . . |
           F#5 - - B5 - - C#6 D6 | B5 - G5 - D5 - G5 A5 | B5 - G5 E5 . G5 F#5 E5 | F#5 - - - - - . . |
           D5 G5 B5 - - A5 G5 - | E5 A5 C#6 - - B5 A5 - | D6 - A5 - F#5 - A5 - | B5 - - - F#5 - . . |
           G5 - B5 - D6 - B5 G5 | E5 - G5 - B5 - G5 E5 | C#5 - F#5 - A#5 - C#6 - | A#5 - - - . . . .`,
}).save(file('music/summit.ogg'), { quality: -1 });
