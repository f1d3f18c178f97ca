// Makes the music and effects of samples/linesweeper. Run it with node.
import { fileURLToPath } from 'node:url';
import { Sound } from './synth.js';

const file = (name) => fileURLToPath(new URL(`../../samples/linesweeper/content/${name}`, import.meta.url));

const GLASS = { fm: { ratio: 3.01, depth: 1.1 }, decay: 0.16, length: 0.4, release: 0.08 };
const HORN = { wave: 'saw', cutoff: 700, attack: 0.04, release: 0.2 };

/** A tiny MP3 is smaller than an Ogg's headers. */
function effect(name, seconds, peak, make) {
  make(new Sound({ seconds, rate: 22_050 }))
    .normalize(peak)
    .save(file(`sfx/${name}.mp3`), { kilobits: 24 });
}

effect('tick', 0.05, 0.3, (sound) => sound.note({ pitch: 1250, to: 1000, length: 0.02, decay: 0.008 }));
effect('turn', 0.1, 0.35, (sound) =>
  sound.note({ ...GLASS, pitch: 'A5', length: 0.05, decay: 0.025, release: 0.03 }),
);
effect('hold', 0.16, 0.35, (sound) => sound.tune('A4 D5', { wave: 'triangle', step: 0.05, decay: 0.05 }));
effect('lock', 0.12, 0.45, (sound) =>
  sound
    .note({ pitch: 330, to: 190, length: 0.06, decay: 0.025 })
    .note({ pitch: 2100, length: 0.02, decay: 0.008, volume: 0.15 }),
);
effect('drop', 0.22, 0.75, (sound) =>
  sound
    .note({ pitch: 170, to: 48, length: 0.16, decay: 0.07 })
    .note({ wave: 'noise', length: 0.1, decay: 0.035, cutoff: 3200, cutoffTo: 400, volume: 0.5 }),
);
effect('bell', 0.45, 0.45, (sound) => sound.note({ ...GLASS, pitch: 'D5', length: 0.35, decay: 0.12 }));
effect('sweep', 0.65, 0.6, (sound) =>
  sound
    .note({
      wave: 'noise',
      attack: 0.08,
      length: 0.2,
      release: 0.2,
      cutoff: 700,
      cutoffTo: 6000,
      volume: 0.16,
    })
    .tune('D5 A5 D6', { ...GLASS, step: 0.06 }),
);
effect('blaze', 1.3, 0.85, (sound) =>
  sound
    .note({ pitch: 110, to: 37, length: 0.5, decay: 0.25, volume: 0.8 })
    .note({ wave: 'noise', attack: 0.05, length: 0.8, release: 0.4, decay: 0.3, cutoff: 7000, cutoffTo: 900 })
    .tune('D3+A3+D4', { ...HORN, step: 0.7, cutoff: 2200, cutoffTo: 400, decay: 0.5, volume: 0.25 })
    .tune('D5 F5 A5 C6 D6 E6 A6', { ...GLASS, step: 0.055, length: 0.8, decay: 0.25, volume: 0.3 }),
);
effect('level', 1.1, 0.6, (sound) =>
  sound.tune('A4 D5 E5 A5+E6', { ...GLASS, step: 0.1, length: 0.7, decay: 0.25 }),
);
effect('lost', 1.9, 0.6, (sound) =>
  sound.tune('A2+E3 - D2+A2+F3 - - -', { ...HORN, step: 0.27, decay: 1.5 }),
);
effect('won', 2.4, 0.75, (sound) =>
  sound
    .tune('A4 D5 F#5 A5 . F#5 A5+D6+F#6', { ...GLASS, step: 0.14, length: 1.3, decay: 0.45 })
    .tune('D3+A3 - - G3+B3 - - D3+A3+F#4 - - - - - - -', { ...HORN, step: 0.14, cutoff: 1300, volume: 0.25 }),
);

// Both tracks are one tune, a jig in D Dorian. Each chord is its root, its fifth and the triad above.
const CHORDS = {
  Dm: ['D2', 'A2', 'A3', 'D4', 'F4'],
  C: ['C2', 'G2', 'G3', 'C4', 'E4'],
  Am: ['A1', 'E2', 'A3', 'C4', 'E4'],
  A: ['A1', 'E2', 'A3', 'C#4', 'E4'],
  F: ['F2', 'C3', 'A3', 'C4', 'F4'],
  G: ['G2', 'D2', 'B3', 'D4', 'G4'],
  Bb: ['Bb1', 'F2', 'Bb3', 'D4', 'F4'],
};
const VERSE = {
  chords: 'Dm C Dm Am Dm F C Dm',
  melody: `D5 - A4 D5 E5 F5 | E5 - C5 G4 - . | F5 - E5 D5 F5 A5 | E5 - - - . A4 |
           D5 - A4 D5 E5 F5 | A5 - F5 C5 - F5 | G5 F5 E5 C5 - E5 | D5 - - - . .`,
};
const CHORUS = {
  chords: 'F C G Dm Bb F G A',
  melody: `A5 - A5 C6 - A5 | G5 - E5 C5 - E5 | B5 - G5 D5 G5 B5 | A5 - - F5 - . |
           F5 - D5 Bb4 D5 F5 | A5 - F5 C5 F5 A5 | B5 A5 G5 D5 - G5 | E5 - - C#5 - A4`,
};
const CALM = {
  chords: 'Bb F C Dm Bb F G A',
  melody: `D5 - - F5 - - | C5 - - - - A4 | G4 - - E5 - - | D5 - - - - . |
           F5 - - Bb5 - - | A5 - - F5 - C5 | D5 - - B4 - D5 | C#5 - - E5 - .`,
};

/** A bar for each chord, in which a digit stands for that note of the chord. */
const accompany = (chords, bar) =>
  chords
    .split(' ')
    .map((name) => bar.replace(/\d/g, (digit) => CHORDS[name][digit]))
    .join(' | ');

const BASS = { wave: 'saw', cutoff: 520, cutoffTo: 200, decay: 0.4, volume: 0.42 };
const PLUCK = { wave: 'square', duty: 0.3, cutoff: 2200, cutoffTo: 600, decay: 0.12, volume: 0.09 };
const PIPE = {
  wave: 'triangle',
  attack: 0.015,
  release: 0.06,
  vibrato: { rate: 5.5, depth: 0.09 },
  volume: 0.26,
};
const PAD = { wave: 'saw', cutoff: 520, attack: 0.4, release: 0.6, volume: 0.06 };
const KICK = { pitch: 130, to: 45, length: 0.11, decay: 0.06, volume: 0.5 };
const BRUSH = { wave: 'noise', length: 0.07, decay: 0.03, cutoff: 4500, volume: 0.13 };

function nightWatch() {
  const step = 0.19;
  const intro = 8 * step;
  const part = 48 * step;
  const sound = new Sound({ seconds: intro + 4 * part, rate: 16_000, loop: intro });
  sound.tune('A1+A2 - - - - - - -', { ...PAD, step, attack: 1, release: 0.1, volume: 0.25 });
  [VERSE, VERSE, CHORUS, CALM].forEach(({ chords, melody }, i) => {
    const timing = { step, at: intro + i * part };
    const calm = chords === CALM.chords;
    const echo = { seconds: 2 * step, gain: 0.25, times: 2 };
    sound
      .tune(accompany(chords, calm ? '0 - - - - 1' : '0 - 0 1 - 0'), { ...BASS, ...timing })
      .tune(accompany(chords, i === 0 ? '. 2+3 3+4 . 2+3 3+4' : '2 3 4 3 4 3'), { ...PLUCK, ...timing })
      .tune((calm ? 'x . . . . . ' : 'x . . x . . ').repeat(8), { ...KICK, ...timing });
    if (i > 0) sound.tune(accompany(chords, '2+3+4 - - - - -'), { ...PAD, ...timing });
    if (i > 0 && !calm) sound.tune('. . x x . x '.repeat(8), { ...BRUSH, ...timing });
    if (i === 0 || calm)
      sound.tune(melody, { ...GLASS, ...timing, length: 0.7, decay: 0.3, volume: 0.24, echo });
    else sound.tune(melody, { ...PIPE, ...timing, echo });
  });
  return sound;
}

function harbour() {
  const step = 0.36;
  const echo = { seconds: 1.5 * step, gain: 0.3, times: 2 };
  return new Sound({ seconds: 48 * step, rate: 16_000, loop: 0 })
    .tune(accompany(CALM.chords, '0+2+3+4 - - - - -'), { ...PAD, step, attack: 0.8, release: 1, volume: 0.1 })
    .tune(accompany(CALM.chords, '. 2 3 4 3 .'), { step, decay: 0.3, length: 0.7, volume: 0.08 })
    .tune(CALM.melody, { ...GLASS, step, length: 1.5, decay: 0.55, volume: 0.18, echo });
}

nightWatch().normalize(0.6).save(file('music/watch.ogg'), { quality: -1 });
harbour().normalize(0.4).save(file('music/harbour.ogg'), { quality: -1 });
