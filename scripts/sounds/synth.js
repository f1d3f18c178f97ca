// A small synthesiser for the samples' sounds. Saving needs oggenc (vorbis-tools) for .ogg, and lame for .mp3.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';

const TAU = 2 * Math.PI;
const SEMITONES = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };

/** Of a name such as `C#4` or `Eb2`. A number is already in hertz. */
export function hertz(note) {
  if (typeof note === 'number') return note;
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(note) ?? [];
  if (!letter) throw new Error(`"${note}" is not a note.`);
  return 440 * 2 ** ((SEMITONES[letter] + ({ '#': 1, b: -1 }[accidental] ?? 0)) / 12 + (octave - 4));
}

/** Rounds off a wave's jump, which would otherwise alias. */
function rounding(phase, step) {
  if (phase < step) return -((1 - phase / step) ** 2);
  return phase > 1 - step ? (1 + (phase - 1) / step) ** 2 : 0;
}

const saw = (phase, step) => 2 * phase - 1 - rounding(phase, step);
const WAVES = {
  sine: (phase) => Math.sin(TAU * phase),
  triangle: (phase) => 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5),
  saw,
  square: (phase, step, duty) => saw(phase, step) - saw((phase + duty) % 1, step),
};

export class Sound {
  #seed = 1;

  /** With a `loop`, in seconds, whatever rings past the end is added in from there, so that it joins. */
  constructor({ seconds, channels = 1, rate = 44_100, loop }) {
    this.rate = rate;
    this.frames = Math.round(seconds * rate);
    this.loopStart = loop === undefined ? undefined : Math.round(loop * rate);
    this.channels = Array.from({ length: channels }, () => new Float32Array(this.frames));
  }

  /**
   * Adds one note, which is held for `length` and then takes `release` to end. Times are in seconds.
   * `wave` is sine, triangle, saw, square or noise. The pitch slides to `to`, and a low-pass filter from
   * `cutoff` to `cutoffTo`. It falls to `sustain` with the time constant `decay`. `fm` is `{ ratio, depth }`,
   * for bells; `vibrato` is `{ rate, depth }`, in semitones; and `echo` is `{ seconds, gain, times }`.
   */
  note(options) {
    const { at = 0, length = 0.1, pitch = 440, to = pitch, wave = 'sine', volume = 0.5, pan = 0 } = options;
    const { attack = 0.003, decay = Infinity, sustain = 0, release = 0.03, duty = 0.5 } = options;
    const { cutoff, cutoffTo = cutoff, fm, vibrato, echo } = options;
    const [low, high] = [hertz(pitch), hertz(to)];
    const frames = Math.round((length + release) * this.rate);
    const sides = this.channels.length === 1 ? [1] : [Math.sqrt(1 - pan), Math.sqrt(1 + pan)];
    let [phase, turns, once, twice] = [0, 0, 0, 0];
    for (let i = 0; i < frames; i++) {
      const time = i / this.rate;
      const share = Math.min(1, time / length);
      const fall = sustain + (1 - sustain) * Math.exp(-time / decay);
      const bend = vibrato ? 2 ** ((vibrato.depth * Math.sin(TAU * vibrato.rate * time)) / 12) : 1;
      const step = (low * (high / low) ** share * bend) / this.rate;
      const shift = fm ? (fm.depth * fall * Math.sin(TAU * fm.ratio * turns)) / TAU : 0;
      let sample = wave === 'noise' ? this.#noise() : WAVES[wave]((phase + shift + 64) % 1, step, duty);
      phase = (turns += step) % 1;
      if (cutoff) {
        const pull = 1 - Math.exp((-TAU * cutoff * (cutoffTo / cutoff) ** share) / this.rate);
        sample = twice += ((once += (sample - once) * pull) - twice) * pull;
      }
      sample *= volume * fall * Math.min(1, time / attack, (frames - 1 - i) / (release * this.rate));
      sides.forEach((side, channel) => this.#add(channel, Math.round(at * this.rate) + i, sample * side));
    }
    if (echo?.times > 0) {
      const next = { ...echo, times: echo.times - 1 };
      this.note({ ...options, at: at + echo.seconds, volume: volume * echo.gain, pan: -pan, echo: next });
    }
    return this;
  }

  /**
   * Adds notes, one to each `step` of seconds, as in `'C4 - . E4+G4 | x'`. A dash holds the last, a dot rests,
   * a plus makes a chord, `x` takes the options' own pitch, and a bar line is only for the eye.
   */
  tune(text, { step, at = 0, gate = 0.9, ...options }) {
    const steps = text.split(/[\s|]+/).filter(Boolean);
    steps.forEach((word, i) => {
      if (word === '.' || word === '-') return;
      let held = 1;
      while (steps[i + held] === '-') held++;
      for (const note of word.split('+')) {
        const length = (held - 1 + gate) * step;
        this.note({ length, ...options, at: at + i * step, ...(note !== 'x' && { pitch: note }) });
      }
    });
    return this;
  }

  /** Scales it so that its loudest sample is this. */
  normalize(peak = 0.8) {
    const loudest = Math.max(
      ...this.channels.map((one) => one.reduce((a, b) => Math.max(a, Math.abs(b)), 0)),
    );
    this.channels = this.channels.map((one) => one.map((sample) => (sample * peak) / loudest));
    return this;
  }

  /** Writes .wav, .ogg with a `quality` from -1 to 10 and any loop, or .mp3 at so many `kilobits` a second. */
  save(file, { quality = 1, kilobits = 48 } = {}) {
    const input = this.#wav();
    const loop = this.loopStart ? ['-c', `LOOPSTART=${this.loopStart}`] : [];
    const encoders = {
      '.ogg': ['oggenc', ['-Q', `--quality=${quality}`, '--serial=1', ...loop, '-o', file, '-']],
      '.mp3': ['lame', ['--quiet', '--abr', `${kilobits}`, '-', file]],
    };
    const encoder = encoders[extname(file)];
    mkdirSync(dirname(file), { recursive: true });
    if (encoder) execFileSync(...encoder, { input });
    else writeFileSync(file, input);
    return this;
  }

  #add(channel, frame, sample) {
    const { frames, loopStart } = this;
    if (frame < frames) this.channels[channel][frame] += sample;
    else if (loopStart !== undefined)
      this.channels[channel][loopStart + ((frame - frames) % (frames - loopStart))] += sample;
  }

  #noise() {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) | 0;
    return this.#seed / 2 ** 31;
  }

  #wav() {
    const { channels, frames, rate } = this;
    const frameBytes = 2 * channels.length;
    const bytes = Buffer.alloc(44 + frames * frameBytes);
    bytes.write('RIFF....WAVEfmt ');
    bytes.writeUInt32LE(bytes.length - 8, 4);
    const format = [16, 1 | (channels.length << 16), rate, rate * frameBytes, frameBytes | (16 << 16)];
    format.forEach((word, i) => bytes.writeUInt32LE(word, 16 + 4 * i));
    bytes.write('data', 36);
    bytes.writeUInt32LE(frames * frameBytes, 40);
    channels.forEach((samples, channel) =>
      samples.forEach((sample, i) =>
        bytes.writeInt16LE(
          Math.round(Math.max(-1, Math.min(1, sample)) * 32767),
          44 + i * frameBytes + 2 * channel,
        ),
      ),
    );
    return bytes;
  }
}
