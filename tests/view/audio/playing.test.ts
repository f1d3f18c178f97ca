import { growthOf } from '../../support/work.ts';
import { describe, expect, test } from 'vitest';
import { SoundSource, Transform2 } from '../../../src/index.ts';
import { openAudio } from '../../../src/view.ts';
import { Clip } from '../../../src/view/audio/clips.ts';
import { BANK, cueOf, entryOf, rig, sound } from './rig.ts';

const [HIT, JINGLE, HUM, THEME, INTRO, LONG, SUITE, DRIP] = 'hit jingle hum theme intro long suite drip'
  .split(' ')
  .map(sound);

describe('a voice', () => {
  test.each([
    [undefined, 'asset-unknown'],
    ['thud', 'asset-unknown'],
    [BANK, 'cue-unknown'],
  ])('of %j, which is no sound, is dropped with a warning', async (given, code) => {
    const { audio, codes } = await rig({ cues: { step: cueOf(['hit']) } });
    expect([audio.play(given).state, audio.playMusic(given).state]).toEqual(['ended', 'ended']);
    expect(codes()).toEqual([code]);
  });

  test('plays with its volume, pitch and pan, and ends', async () => {
    const { game, audio, last, heard } = await rig();
    const voice = audio.play(HUM, { volume: 0.5, pitch: 2, pan: -0.25 });
    game.step();
    expect(last()).toMatchObject({ name: 'hum', bus: 'effects', gain: 0.5, pitch: 2, pan: -0.25, from: 0 });
    game.step(15);
    expect(voice.position).toBeCloseTo(0.5);
    Object.assign(voice, { pitch: 1, pan: 1, volume: 0.25 });
    game.step(15);
    expect(voice.position).toBeCloseTo(0.75);
    expect(last()).toMatchObject({ gain: 0.25, pitch: 1, pan: 1 });
    game.step(16);
    expect([voice.state, heard(), audio.stats.voices]).toEqual(['ended', [], 0]);
  });

  test('starts after its delay, at its offset', async () => {
    const { game, audio, last, recording } = await rig();
    audio.play(JINGLE, { delay: 0.5, offset: 1 });
    game.step();
    const start = recording.now;
    game.step(40);
    expect(last()).toMatchObject({ when: expect.closeTo(start + 0.5), from: 1, gain: 1 });
  });

  test('fades in and out, and a fade that is interrupted goes on from where it was', async () => {
    const { game, audio, last } = await rig();
    const voice = audio.play(HUM, { loop: true, fade: 1 });
    expect(game.step() && last().gain).toBe(0);
    expect(game.step(30) && last().gain).toBeCloseTo(Math.SQRT1_2);
    voice.stop(1);
    voice.volume = 1;
    expect(last().gain).toBeCloseTo(Math.SQRT1_2);
    expect(game.step(30) && last().gain).toBeCloseTo(0.5);
    game.step(31);
    expect([voice.state, last().isHeard]).toEqual(['ended', false]);
  });

  test('goes round its loop points, and ignores them unless it loops', async () => {
    const { game, audio } = await rig();
    const voices = [audio.play(THEME, { loop: true }), audio.play(THEME)];
    game.step(211);
    expect(voices.map(({ position }) => position)).toEqual([expect.closeTo(1.5), expect.closeTo(3.5)]);
  });

  test('takes bad numbers and names with one warning each', async () => {
    const { game, audio, codes, recording } = await rig({ cues: { a: cueOf(['hit']) } });
    for (let i = 0; i < 2; i++) {
      expect(audio.play(sound('missing')).state).toBe('ended');
      audio.play(BANK, 'toString').stop();
      audio.play(HIT, { volume: NaN, pitch: 0, bus: 'effect' });
      audio.play(HUM, { at: { x: NaN, y: 0 } });
    }
    game.step();
    const invalid = 'audio-value-invalid';
    expect(codes()).toEqual(['asset-unknown', 'cue-unknown', 'bus-unknown', invalid, invalid, invalid]);
    expect(recording.played).toMatchObject(
      [0, 1].map(() => ({ name: 'hit', bus: 'effects', gain: 1, pitch: 1 / 16 })),
    );
    expect(() => audio.bus('musik')).toThrow('"music"?');
    expect(() => (audio.bus('ui').effects = [{ kind: 'reverbe' }])).toThrow('"reverb"?');
  });
});

describe('a cue', () => {
  test('varies its sound and pitch, and never repeats a sound at once', async () => {
    const step = cueOf(['hit', 'thud', 'hum'], { volume: 0.5, pitch: { min: 0.8, max: 1.25 }, bus: 'ui' });
    const { game, audio, recording } = await rig({ cues: { step } });
    for (let i = 0; i < 30; i++) game.step(audio.play(BANK, 'step', { volume: 0.5 }) && 1);
    const { names, played } = recording;
    const pitches = played.map(({ pitch }) => pitch);
    expect(new Set(names).size).toBe(3);
    expect(names.filter((name, i) => name === names[i - 1])).toEqual([]);
    expect(Math.min(...pitches)).toSatisfy((pitch) => pitch >= 0.8 && pitch < 0.9);
    expect(Math.max(...pitches)).toSatisfy((pitch) => pitch <= 1.25 && pitch > 1.1);
    expect(played.at(-1)).toMatchObject({ bus: 'ui', gain: 0.25 });
  });

  test('is dropped during its cooldown', async () => {
    const { game, audio, recording } = await rig({ cues: { a: cueOf(['hit'], { cooldown: 0.1 }) } });
    for (let i = 0; i < 60; i++) game.step(audio.play(BANK, 'a') && 1);
    expect(recording.played).toHaveLength(10);
  });

  test('at its instance limit replaces the oldest', async () => {
    const { game, audio } = await rig({ cues: { a: cueOf(['hum', 'wide'], { instances: 2 }) } });
    const voices = [0, 1, 2].map(() => [audio.play(BANK, 'a'), game.step(2)][0]);
    expect(voices.map(({ state }) => state)).toEqual(['ended', 'playing', 'playing']);
  });
});

describe('at the voice cap', () => {
  test.each([0, 1])('a hundred hits never silence the music or a jingle of priority %i', async (priority) => {
    const { game, frame, audio, recording, heard } = await rig();
    openAudio(frame, { voices: 6 });
    audio.playMusic(THEME, { volume: 0.01 });
    const jingle = audio.play(JINGLE, { priority });
    for (let i = 0; i < 115; i++) {
      for (let hit = 0; hit < 100; hit++) audio.play(HIT, { instances: 1000 });
      game.step();
      expect([audio.stats.voices, audio.music.state, jingle.state]).toEqual([6, 'playing', 'playing']);
    }
    expect(recording.names.filter((name) => name !== 'hit')).toEqual(['theme', 'jingle']);
    expect(recording.played.length).toBeLessThanOrEqual(2 + 115 * 4);
    expect(heard()).toContain('hit');
  });

  test('a jingle displaces a hit, and a loop that was crowded out comes back in time', async () => {
    const { game, frame, audio, last } = await rig();
    openAudio(frame, { voices: 1 });
    const hit = audio.play(HIT);
    game.step();
    const loop = audio.play(THEME, { loop: true });
    game.step();
    audio.play(HUM, { priority: 1 });
    game.step(30);
    expect([hit.state, loop.state]).toEqual(['ended', 'waiting']);
    game.step(40);
    expect(last()).toMatchObject({ name: 'theme', from: expect.closeTo(1.02, 1), gain: 1 });
  });

  test('the nearest of many loops are heard, and the work grows with their number', async () => {
    const growth = await growthOf(100, async (count) => {
      const { game, recording } = await rig();
      for (let i = count; i > 0; i--)
        game.world.spawn(
          Transform2({ x: i * 10 }),
          SoundSource({ sound: HUM, loop: true, range: 5000, near: 1 }),
        );
      game.step(10);
      expect(recording.played).toHaveLength(32);
      expect(Math.min(...recording.heard.map(({ gain }) => gain))).toBeGreaterThan(1 / 520);
      return () => game.step(2);
    });
    expect(growth).toBeLessThan(5);
  });
});

describe('buses', () => {
  test("multiply the player's volume, the game's level and those above", async () => {
    const { game, frame, audio, last } = await rig();
    openAudio(frame, { buses: { water: { level: 0.5 } } });
    audio.bus('master').volume = 0.5;
    audio.play(HUM, { loop: true, bus: 'water' });
    expect(game.step() && last().gain).toBe(0.25);
    audio.bus('effects').fadeTo(0.5, 0.2);
    audio.bus('effects').muted = true;
    expect(game.step(20) && last().gain).toBe(0);
    audio.bus('effects').muted = false;
    expect(game.step(5) && last().gain).toBe(0.125);
    audio.bus('effects').stop();
    expect(game.step() && last().isHeard).toBe(false);
    expect(audio.buses).toEqual(['master', 'music', 'effects', 'ui', 'water']);
    expect(() => openAudio(frame, { buses: { music: { into: 'water' } } })).toThrow("can't be moved");
  });

  test('are ducked by the deepest of the sounds that ask, until those end', async () => {
    const { game, frame, audio, recording } = await rig();
    openAudio(frame, { buses: { speech: { duck: { music: 0.5 } } } });
    audio.playMusic(THEME);
    audio.play(JINGLE, { bus: 'speech' });
    audio.play(HUM, { duck: { music: 0.2 } });
    const gains = [30, 70, 60].map((ticks) => game.step(ticks) && recording.played[0].gain);
    expect(gains).toEqual([0.2, 0.5, 1]);
  });
});

describe('music', () => {
  test('cross-fades at equal power, and the same track plays on', async () => {
    const { game, audio, recording, heard } = await rig();
    const first = audio.playMusic(THEME);
    game.step(10);
    expect(audio.playMusic(THEME)).toBe(first);
    audio.playMusic(LONG, { fade: 2 });
    for (let i = 0; i < 5; i++) {
      game.step(20);
      expect(Math.hypot(...recording.heard.map(({ gain }) => gain))).toBeCloseTo(1, 1);
    }
    game.step(30);
    expect(recording.heard).toMatchObject([
      { name: 'long', bus: 'music', isStreamed: true, loops: true, gain: 1 },
    ]);
    audio.stopMusic();
    expect([audio.music, game.step(62) && heard()]).toEqual([undefined, []]);
  });

  test('that changes twice in a frame leaves only the last', async () => {
    const { game, audio, heard } = await rig();
    for (const track of [THEME, HUM, JINGLE]) game.step(audio.playMusic(track) && +(track === THEME));
    expect(game.step(70) && heard()).toEqual(['jingle']);
  });

  test('that is streamed is never decoded, and goes back to its loop point', async () => {
    const { game, audio, recording } = await rig();
    const { decodedSeconds } = audio.stats;
    const voice = audio.playMusic(SUITE, { offset: 89.5 });
    game.step(61);
    expect(voice.position).toBeCloseTo(10.5);
    expect([audio.stats.decodedSeconds, recording.played.length]).toEqual([decodedSeconds, 1]);
  });

  test('keeps an intro joined to its loop through a change of pitch', async () => {
    const { game, audio, recording } = await rig();
    const voice = audio.playMusic(HUM, { intro: INTRO });
    game.step(12);
    voice.pitch = 2;
    game.step();
    const [intro, loop] = recording.played.slice(2);
    expect(loop.when).toBeCloseTo(intro.when + (0.5 - intro.from) / 2, 9);
    expect(game.step(30) && recording.heard).toEqual([loop]);
  });

  test.each([
    ['an MP3 with its delay and padding', 'mp3', 1344, 1105, 48_000],
    ['an MP3 that was trimmed', 'mp3', 0, 0, 48_000],
    ['an Ogg with its padding', 'vorbis', 1200, 0, 48_000],
    ['an Ogg that was cut short', 'vorbis', -128, 0, 47_872],
  ])('allows for a decoder that gives %s', (_, format, extra, lead, frames) => {
    const clip = new Clip('a', entryOf('a', 1, { format }));
    clip.accept({ duration: 1 + extra / 48_000, numberOfChannels: 1 });
    expect([clip.lead * 48_000, clip.seconds * 48_000]).toEqual([
      expect.closeTo(lead),
      expect.closeTo(frames),
    ]);
  });
});

describe('the page', () => {
  test('blocked autoplay unlocks on the first gesture: music starts, and stale sounds do not', async () => {
    const { game, audio, recording } = await rig();
    recording.block();
    audio.playMusic(THEME);
    for (let i = 0; i < 5; i++) game.step(audio.play(HIT) && 30);
    expect([audio.state, recording.names]).toEqual(['blocked', []]);
    audio.play(JINGLE);
    game.step(2);
    recording.gesture();
    game.step();
    expect(audio.state).toBe('running');
    expect(recording.played).toMatchObject([{ name: 'theme', from: 0 }, { name: 'jingle' }]);
  });

  test('a hidden tab silences everything, and it goes on from the same place', async () => {
    const { game, audio, recording, heard } = await rig();
    const voice = audio.playMusic(THEME);
    game.step(31);
    recording.setHidden(true);
    recording.gesture();
    expect([audio.state, game.step(30) && heard()]).toEqual(['hidden', []]);
    recording.setHidden(false);
    expect([heard(), voice.position]).toEqual([['theme'], expect.closeTo(0.5)]);
  });

  test("the game's sounds pause with it, and music and a menu's sounds don't", async () => {
    const { game, frame, audio, heard, idle, last } = await rig();
    audio.playMusic(THEME);
    const jingle = audio.play(JINGLE);
    game.step(30);
    frame.paused = true;
    audio.play(HUM);
    idle(30);
    expect([heard(), jingle.state]).toEqual([['theme', 'hum'], 'paused']);
    frame.paused = false;
    game.step(3);
    expect(last()).toMatchObject({ name: 'jingle', from: expect.closeTo(0.5), gain: 1 });
  });
});

describe('memory', () => {
  test("a bundle's sounds come and go with it, and a group holds them", async () => {
    const { game, audio } = await rig();
    const base = audio.stats.decodedSeconds;
    const extra = () => game.step(2) && audio.stats.decodedSeconds - base;
    game.world.load('cave');
    expect(extra()).toBeCloseTo(1);
    const group = audio.load([DRIP]);
    game.world.unload('cave');
    expect(extra()).toBeCloseTo(1);
    group.release();
    group.release();
    expect(extra()).toBeCloseTo(0);
    expect(game.assets.get(HIT)).toBeUndefined();
    expect(() => audio.load('cove')).toThrow('"cave"?');
  });

  test('a sound that nothing holds loads when it is played, and is freed later', async () => {
    const { game, audio, heard } = await rig();
    const base = audio.stats.decodedSeconds;
    audio.play(DRIP);
    expect(game.step() && heard()).toEqual(['drip']);
    for (const dt of [2, 20]) game.display.presenter.frame(1, dt);
    expect(audio.stats.decodedSeconds).toBeCloseTo(base + 1);
    game.display.presenter.frame(1, 20);
    expect(audio.stats.decodedSeconds).toBe(base);
  });

  test('an edit changes a loop in mid-play, and ends one whose sound has gone', async () => {
    const { game, audio, project, recording } = await rig();
    const voices = [HUM, THEME, JINGLE].map((one) => audio.play(one, { loop: true }));
    game.step(30);
    const { jingle: _, ...assets } = structuredClone(project.manifest.assets);
    project.manifest = { assets: { ...assets, hum: entryOf('hum', 3) } };
    game.step(91);
    expect(recording.heard).toMatchObject([
      { name: 'theme', from: 0 },
      { name: 'hum', from: expect.closeTo(0.5) },
    ]);
    expect([voices[0].position, voices[2].state]).toEqual([expect.closeTo(2), 'ended']);
  });

  test('disposal ends every voice, and nothing plays afterwards', async () => {
    const { game, audio, heard } = await rig();
    const voice = audio.playMusic(LONG);
    game.step().dispose();
    expect([voice.state, audio.play(HIT).state, heard()]).toEqual(['ended', 'ended', []]);
  });
});
