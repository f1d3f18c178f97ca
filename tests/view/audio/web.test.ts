import { OfflineAudioContext } from 'node-web-audio-api';
import { describe, expect, test, vi } from 'vitest';
import { audioFeatureWith } from '../../../src/view/audio/index.ts';
import { webBackend } from '../../../src/view/audio/web/index.ts';
import { wav } from '../../tools/cook/media/sounds.ts';
import { rig, sampleFile, sound } from './rig.ts';

const RATE = 48_000;
const [TONE, PAIR, FIRST, REST, SONG, CLICK] = ['tone', 'pair', 'first', 'rest', 'song', 'click'].map(sound);
/** 500 Hz at a quarter of full scale, from a frame on. */
const tone = (frames, from = 0) =>
  Int16Array.from({ length: frames }, (_, i) => Math.round(8192 * Math.sin((2 * Math.PI * (from + i)) / 96)));
const fileOf = (samples, channels = 1) => wav(samples.buffer, { rate: RATE, channels });
/** The greatest difference between neighbouring samples of that tone. */
const STEP = (0.25 * 2 * Math.PI) / 96;

const SOUNDS = {
  tone: [0.1],
  pair: [0.1, { channels: 2 }],
  first: [5003 / RATE],
  rest: [0.02],
  song: [0.1, { loop: { start: 1001, end: 1001 + 960 } }],
  click: [0.01],
};
const BYTES = {
  tone: fileOf(tone(4800)),
  pair: fileOf(Int16Array.from([...tone(4800)].flatMap((sample) => [sample, 0])), 2),
  first: fileOf(tone(5003)),
  rest: fileOf(tone(960, 5003)),
  song: fileOf(tone(4800).fill(0, 1961)),
  click: fileOf(tone(480)),
};

/** The real back end on an offline context, whose clock and state the test moves before it is rendered. */
async function studio({ seconds = 0.6, sounds = SOUNDS, bytes = BYTES, state = 'running' } = {}) {
  const offline = new OfflineAudioContext(2, seconds * RATE, RATE);
  const page = Object.assign(new EventTarget(), {
    hidden: false,
    allows: state === 'running',
    inGesture: false,
  });
  const control = Object.assign(new EventTarget(), { state, currentTime: 0 });
  const become = (next) => {
    control.state = next;
    control.dispatchEvent(new Event('statechange'));
  };
  Object.assign(control, {
    resume: async () => (page.allows ? become('running') : Promise.reject(new Error('not allowed'))),
    suspend: async () => become('suspended'),
    close: async () => become('closed'),
    createMediaElementSource: () => offline.createGain(),
  });
  const context = new Proxy(control, {
    get(_, key) {
      const owner = key in control ? control : offline;
      return typeof owner[key] === 'function' ? owner[key].bind(owner) : owner[key];
    },
  });
  const elements = [];
  function makeElement() {
    const element = Object.assign(new EventTarget(), {
      paused: true,
      pause: () => (element.paused = true),
      load() {},
      removeAttribute: (name) => delete element[name],
      async play() {
        if (!page.allows) throw new Error('not allowed');
        element.paused = false;
        element.dispatchEvent(new Event('playing'));
      },
    });
    elements.push(element);
    return element;
  }
  const backend = webBackend({
    page,
    makeElement,
    makeContext: () => context,
    makeDecoder: (rate) => new OfflineAudioContext(1, 1, rate),
    isInGesture: () => page.inGesture,
  });
  const around = await rig({ sounds, bytes, feature: audioFeatureWith(async () => backend) });
  /** Frames of 20 ms. */
  function run(duration) {
    for (let i = 0; i < Math.round(duration * 50); i++) {
      around.game.step();
      if (control.state === 'running') control.currentTime += 0.02;
    }
  }
  async function render() {
    run(seconds - control.currentTime);
    const buffer = await offline.startRendering();
    return [0, 1].map((channel) => buffer.getChannelData(channel).slice());
  }
  // A compressor takes a moment to open.
  if (state === 'running') run(0.1);
  return { ...around, page, control, become, elements, run, render };
}

const between = (samples, from, to) => samples.subarray(Math.round(from * RATE), Math.round(to * RATE));
const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
const jumpOf = (samples) => peakOf(samples.slice(1).map((sample, i) => sample - samples[i]));
/** Relative to the tone's own. */
const levelOf = (samples, from = 0.4, to = 0.5) => peakOf(between(samples, from, to)) / 0.25;
const near = (...levels) => levels.map((level) => expect.closeTo(level, 2));

/** How far it strays from a pure 500 Hz tone, of which a single lost or doubled sample gives 0.016. */
function flawOf(samples) {
  const twice = 2 * Math.cos((2 * Math.PI) / 96);
  return peakOf(samples.slice(2).map((sample, i) => sample - twice * samples[i + 1] + samples[i]));
}

describe('rendered offline', () => {
  const panned = (pan, gain = 1) =>
    [Math.cos, Math.sin].map((side) => gain * Math.SQRT2 * side(((pan + 1) * Math.PI) / 4));

  test.each([
    ['a mono sound is unchanged in both ears', TONE, {}, [1, 1]],
    ['a stereo sound keeps its sides', PAIR, {}, [1, 0]],
    ['volume is a gain', TONE, { volume: 0.3 }, [0.3, 0.3]],
    ['pan keeps the power', TONE, { pan: 0.5 }, panned(0.5)],
    ['full pan empties one side', TONE, { pan: -1 }, panned(-1)],
    ['distance attenuates', TONE, { at: { x: -20, y: 0 }, near: 10, range: 30 }, panned(-0.8, 0.25)],
    ['nothing is heard out of range', TONE, { at: { x: 31, y: 0 }, range: 30 }, [0, 0]],
    ['a stereo sound with a place is mixed down', PAIR, { at: { x: 0, y: 0 } }, [0.5, 0.5]],
  ])('%s', async (_, handle, options, levels) => {
    const { audio, render } = await studio();
    audio.play(handle, { loop: true, ...options });
    expect((await render()).map((side) => levelOf(side))).toEqual(near(...levels));
  });

  test('pitch, bus volumes and ducking are heard', async () => {
    const { audio, render } = await studio();
    audio.bus('master').volume = 0.5;
    audio.playMusic(TONE, { pitch: 2 });
    audio.play(TONE, { loop: true, volume: 0, duck: { music: 0.4 } });
    const part = between((await render())[0], 0.4, 0.5);
    expect(peakOf(part) / 0.25).toBeCloseTo(0.2, 2);
    expect(jumpOf(part) / (0.2 * STEP)).toBeCloseTo(2, 1);
  });

  test.each([
    ['a whole sound loops', TONE, {}],
    ['an intro leads into a loop in the same file', SONG, {}],
    ['an intro leads into a loop', REST, { intro: FIRST }],
  ])('%s without a gap', async (_, handle, options) => {
    const { audio, render } = await studio();
    audio.playMusic(handle, options);
    const [left] = await render();
    expect([levelOf(left, 0.17, 0.2), levelOf(left, 0.5, 0.6)]).toEqual(near(1, 1));
    expect(flawOf(between(left, 0.17, 0.6))).toBeLessThan(0.001);
  });

  test('an Ogg file loops on the very sample that its length gives', async () => {
    const sounds = { bee: [2, { format: 'vorbis', sampleRate: 44_100, frames: 88_200 }] };
    const { audio, render } = await studio({
      seconds: 2.4,
      sounds,
      bytes: { bee: sampleFile('sfx/bee.ogg') },
    });
    audio.play(sound('bee'), { loop: true });
    const [left] = await render();
    const [first, second] = [between(left, 0.2, 0.3), between(left, 2.2, 2.3)];
    expect(peakOf(first)).toBeGreaterThan(0.1);
    expect(peakOf(first.map((sample, i) => sample - second[i]))).toBeLessThan(0.002);
  });

  test('no change of volume, pause, fade or stop makes a click', async () => {
    const { audio, frame, run, render } = await studio({ seconds: 1 });
    // At this pitch, frames don't begin where the tone crosses zero.
    const voice = audio.play(TONE, { loop: true, pitch: 0.987 });
    const changes = [
      () => (voice.volume = 0.1),
      () => voice.fadeTo(1, 0.3),
      () => voice.fadeTo(0.9, 0.1),
      () => (frame.paused = true),
      () => (frame.paused = false),
      () => (audio.bus('master').muted = true),
      () => (audio.bus('master').muted = false),
      () => voice.stop(),
    ];
    for (const change of changes) {
      run(0.1);
      change();
    }
    const [left] = await render();
    expect([0.27, 0.57, 0.67, 0.77, 0.87, 0.97].map((at) => levelOf(left, at, at + 0.02))).toEqual(
      near(0.1, 0, 0.9, 0, 0.9, 0),
    );
    expect(jumpOf(left)).toBeLessThan(STEP * 1.05);
  });

  test('the limiter keeps a pile of loud sounds under full scale', async () => {
    const { audio, render } = await studio();
    for (let i = 0; i < 8; i++) audio.play(TONE, { loop: true, volume: 2 });
    expect(peakOf(between((await render())[0], 0.2, 0.6))).toSatisfy((peak) => peak > 0.7 && peak <= 1);
  });

  test.each([
    [{ kind: 'lowpass', frequency: 500 }, Math.SQRT1_2],
    [{ kind: 'highpass', frequency: 2000 }, 1 / 16],
    [{ kind: 'bandpass', frequency: 500, q: 4 }, 1],
    // The tone is 12 dB over, and is left 3 dB over.
    [{ kind: 'compressor', threshold: -24, ratio: 4 }, 10 ** (-9 / 20)],
  ])('the effect %o gives its gain', async (effect, gain) => {
    const { audio, render } = await studio();
    audio.bus('effects').effects = [effect];
    audio.play(TONE, { loop: true });
    expect(levelOf((await render())[0]) / gain).toBeCloseTo(1, effect.kind === 'compressor' ? 0.5 : 1.5);
  });

  test('a delay echoes, and a reverb dies away', async () => {
    const echoing = await studio();
    echoing.audio.bus('effects').effects = [{ kind: 'delay', seconds: 0.1, feedback: 0.5, mix: 0.8 }];
    echoing.audio.play(CLICK);
    const [echoes] = await echoing.render();
    expect([0.15, 0.2, 0.3, 0.4].map((at) => levelOf(echoes, at, at + 0.04))).toEqual(near(0, 0.8, 0.4, 0.2));
    const room = await studio();
    room.audio.bus('effects').effects = [{ kind: 'reverb', seconds: 0.3, mix: 1 }];
    room.audio.play(CLICK);
    const [tail] = await room.render();
    expect(levelOf(tail, 0.13, 0.16)).toBeGreaterThan(0.1);
    expect(levelOf(tail, 0.25, 0.3)).toSatisfy((level) => level > 0.001 && level < 0.1);
    expect(levelOf(tail, 0.45, 0.6)).toBeLessThan(0.0001);
  });
});

describe('in a page', () => {
  const streamed = { sounds: { ...SOUNDS, long: [100, { stream: true }] } };

  test.each(['pointerup', 'touchend', 'keydown', 'a pad'])(
    'blocked autoplay unlocks on the first gesture: %s',
    async (type) => {
      const { audio, page, run } = await studio({ state: 'suspended' });
      const voices = [audio.playMusic(SONG), audio.play(CLICK)];
      run(1);
      page.allows = true;
      if (type === 'a pad') page.inGesture = true;
      else page.dispatchEvent(new Event(type));
      run(0.02);
      expect(voices.map(({ state }) => state)).toEqual(['playing', 'ended']);
    },
  );

  test('an interrupted context resumes, unlocking again if needed', async () => {
    const { audio, page, become, run, elements } = await studio(streamed);
    audio.playMusic(sound('long'));
    run(0.1);
    const states = () => [audio.state, elements[0].paused];
    become('interrupted');
    expect(states()).toEqual(['running', false]);
    page.allows = false;
    become('interrupted');
    run(0.1);
    expect(states()).toEqual(['blocked', true]);
    page.allows = true;
    page.dispatchEvent(new Event('touchend'));
    expect(states()).toEqual(['running', false]);
  });

  test('a hidden tab stops the context and its streams, and disposal lets go of them', async () => {
    const { game, audio, page, control, run, elements } = await studio(streamed);
    audio.playMusic(sound('long'));
    run(0.1);
    for (const hidden of [true, false]) {
      page.hidden = hidden;
      page.dispatchEvent(new Event('visibilitychange'));
      expect([control.state, elements[0].paused]).toEqual([hidden ? 'suspended' : 'running', hidden]);
    }
    game.dispose();
    await vi.waitFor(() => expect([control.state, elements[0].src]).toEqual(['closed', undefined]));
  });

  test('the last track plays on until a stream starts, and a stream that fails is warned of', async () => {
    const { audio, page, run, elements, codes } = await studio(streamed);
    const first = audio.playMusic(SONG);
    run(0.1);
    page.allows = false;
    const second = audio.playMusic(sound('long'), { fade: 0.1 });
    run(0.2);
    expect(first.state).toBe('playing');
    elements[0].error = { code: 4, message: '' };
    run(0.02);
    expect([second.state, codes()]).toEqual(['ended', ['sound-undecodable']]);
  });

  test('a sound that fails to decode is warned of once, and the rest play', async () => {
    const { audio, run, codes } = await studio({ bytes: { ...BYTES, click: 'no sound at all' } });
    const voices = [audio.play(CLICK), audio.play(CLICK, { loop: true }), audio.play(TONE)];
    run(0.04);
    expect([voices.map(({ state }) => state), codes()]).toEqual([
      ['ended', 'ended', 'playing'],
      ['sound-undecodable'],
    ]);
  });
});
