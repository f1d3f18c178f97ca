// Makes the sounds of samples/audio. Run it with node.
import { fileURLToPath } from 'node:url';
import { Sound } from './synth.js';

const file = (name) => fileURLToPath(new URL(`../../samples/audio/content/${name}`, import.meta.url));
const BELL = { fm: { ratio: 3.5, depth: 1.6 }, decay: 0.3, release: 0.1 };

[700, 900, 1150].forEach((cutoff, i) =>
  new Sound({ seconds: 0.12 })
    .note({ wave: 'noise', length: 0.08, decay: 0.025, cutoff: cutoff * 2, cutoffTo: cutoff / 2 })
    .note({ pitch: cutoff / 7, to: 60, length: 0.06, decay: 0.02, volume: 0.15 })
    .normalize(0.5)
    .save(file(`sfx/step${i + 1}.ogg`)),
);

new Sound({ seconds: 1 })
  .note({ ...BELL, pitch: 'G5', length: 0.9, decay: 0.22 })
  .normalize(0.6)
  .save(file('sfx/chime.ogg'));

new Sound({ seconds: 0.1 })
  .note({ pitch: 1900, to: 900, length: 0.06, decay: 0.015 })
  .note({ wave: 'noise', length: 0.01, release: 0.005, volume: 0.2 })
  .normalize(0.5)
  .save(file('sfx/hail.ogg'));

new Sound({ seconds: 2.2, channels: 2 })
  .tune('G4 B4 D5 G5 . D5 G5+B5+D6 - - - - - - -', {
    ...BELL,
    step: 0.12,
    decay: 0.5,
    release: 0.4,
    pan: -0.3,
  })
  .tune('G3 - - - - - G3+D4 - - - - - - -', {
    wave: 'triangle',
    step: 0.12,
    decay: 0.8,
    release: 0.4,
    pan: 0.3,
  })
  .normalize(0.7)
  .save(file('sfx/fanfare.ogg'));

const fountain = new Sound({ seconds: 3, loop: 0 });
for (let i = 0; i < 6; i++)
  fountain.note({
    wave: 'noise',
    at: i / 2,
    attack: 0.5,
    length: 1,
    release: 0.5,
    cutoff: 2600,
    volume: 0.2,
  });
for (let i = 0; i < 70; i++) {
  const pitch = 500 + ((i * 397) % 900);
  fountain.note({ at: (i * 1.1459) % 3, pitch, to: pitch * 1.7, length: 0.04, decay: 0.02, volume: 0.14 });
}
fountain.normalize(0.5).save(file('sfx/fountain.ogg'));

const bee = new Sound({ seconds: 2, loop: 0 });
// Whole numbers of turns to a second, so that the overlapping notes are in step.
for (const at of [0, 1]) {
  const buzz = { wave: 'saw', at, attack: 0.25, length: 1, release: 0.25, cutoff: 1500 };
  bee
    .note({ ...buzz, pitch: 196, vibrato: { rate: 6, depth: 0.4 } })
    .note({ ...buzz, pitch: 199, volume: 0.2 });
}
bee.normalize(0.4).save(file('sfx/bee.ogg'));

// Day: two bars of intro lead into a loop of eight, in one file.
const eighth = 0.3;
const bar = 8 * eighth;
const PLUCK = { wave: 'square', duty: 0.3, cutoff: 2600, cutoffTo: 700, decay: 0.25, release: 0.08 };
const BROKEN = {
  G: 'G3 D4 B4 D4 G4 D4 B4 D4',
  Em: 'E3 B3 G4 B3 E4 B3 G4 B3',
  C: 'C3 G3 E4 G3 C4 G3 E4 G3',
  D: 'D3 A3 F#4 A3 D4 A3 F#4 A3',
};
const bars = (names) =>
  names
    .split(' ')
    .map((name) => BROKEN[name])
    .join(' ');
const inLoop = { at: 2 * bar, step: eighth };
new Sound({ seconds: 10 * bar, channels: 2, loop: 2 * bar })
  .tune(bars('C D G Em C D G Em C D'), { ...PLUCK, step: eighth, volume: 0.16, pan: -0.35 })
  .tune('G2 - E2 - C2 - D2 - '.repeat(2), {
    ...inLoop,
    step: bar / 2,
    wave: 'triangle',
    decay: 1.6,
    volume: 0.3,
  })
  .tune(
    `B4 - D5 . G5 - F#5 E5 | E5 - - . B4 . D5 . | E5 - G5 . E5 D5 C5 . | A4 - - - . . D5 . |
     B4 - D5 . G5 - A5 B5 | G5 - - . E5 . G5 . | A5 G5 E5 . C5 - E5 . | D5 - - - - . . .`,
    {
      ...inLoop,
      wave: 'triangle',
      volume: 0.24,
      pan: 0.3,
      attack: 0.02,
      release: 0.1,
      vibrato: { rate: 5, depth: 0.08 },
      echo: { seconds: 1.5 * eighth, gain: 0.3, times: 2 },
    },
  )
  .tune('. . x . . . x x '.repeat(8), { ...inLoop, wave: 'noise', length: 0.04, decay: 0.015, volume: 0.07 })
  .normalize(0.5)
  .save(file('music/day.ogg'));

// Night: over a minute long, and so streamed. It ends in silence, which hides where a stream goes round.
const CHORDS = 'E3+B3+G4 C3+G3+E4 A2+E3+C4 B2+F#3+D4 ';
new Sound({ seconds: 67, channels: 2, rate: 22_050 })
  .tune(CHORDS.repeat(4), { step: 4, wave: 'saw', cutoff: 420, attack: 1.5, release: 2.5, volume: 0.12 })
  .tune(
    `. . B4 . E5 . . . | . . G5 . E5 . . . | . . C5 . E5 . A4 . | B4 . . . . . . . |
     . . E5 . G5 . B5 . | G5 . . . E5 . . . | A5 . . G5 E5 . C5 . | D5 . . . B4 . . . `.repeat(2),
    {
      ...BELL,
      step: 0.5,
      length: 1.4,
      decay: 0.5,
      volume: 0.13,
      pan: 0.5,
      echo: { seconds: 0.75, gain: 0.4, times: 3 },
    },
  )
  .normalize(0.45)
  .save(file('music/night.ogg'), { quality: -1 });
