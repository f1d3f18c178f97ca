import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fontImporter } from '../../../../src/tools/cook/media/font-importers.ts';
import { bankImporter, soundImporter } from '../../../../src/tools/cook/media/importers.ts';
import { REPOSITORY } from '../../../support/projects.ts';
import { fuzz, runImporter } from './job.ts';
import { chunk, flac, mp3, sampler, wav, words } from './sounds.ts';

const sound = (bytes, settings) => runImporter(soundImporter, bytes, { settings });
const samplesOf = ({ shipped }) => [...new Int16Array(new Uint8Array(shipped.subarray(44)).buffer)];
const SILENCE = Buffer.alloc(200);

describe('a sound', () => {
  const extensible = [22, 0, 24, 0, 4, 0, 0, 0, 1, ...Buffer.alloc(15)];
  test.each([
    ['8-bit', [0, 64, 128], { bits: 8 }],
    ['16-bit', Int16Array.of(-32768, -16384, 0).buffer, {}],
    ['20-bit', [0, 0, 128, 0, 0, 192, 0, 0, 0], { bits: 20 }],
    ['extensible 24-bit', [0, 0, 128, 0, 0, 192, 0, 0, 0], { bits: 24, codec: 0xfffe, extra: extensible }],
    ['32-bit', Int32Array.of(-(2 ** 31), -(2 ** 30), 0).buffer, { bits: 32 }],
    ['float', Float32Array.of(-1, -0.5, 0).buffer, { bits: 32, codec: 3 }],
    ['double', Float64Array.of(-1, -0.5, 0).buffer, { bits: 64, codec: 3 }],
  ])('in %s WAV is shipped as 16-bit', async (_, data, format) => {
    const cooked = await sound(wav(data, format));
    expect(cooked.entry).toMatchObject({ format: 'wav', channels: 1, sampleRate: 8000, frames: 3 });
    expect(samplesOf(cooked)).toEqual([-32768, -16384, 0]);
  });

  test.each([
    [60, undefined, undefined],
    [61, undefined, true],
    [61, { stream: false }, undefined],
    [1, { stream: true }, true],
  ])('of %i seconds with the settings %o is streamed: %s', async (seconds, settings, stream) => {
    const { entry } = await sound(wav(Buffer.alloc(seconds * 3000), { bits: 8, rate: 3000 }), settings);
    expect(entry.stream).toBe(stream);
  });

  test('keeps every 16-bit value, and its channel', async () => {
    const source = wav(Int16Array.from({ length: 65536 }, (_, i) => i).buffer, { channels: 2 });
    expect((await sound(source)).shipped.equals(source)).toBe(true);
  });

  test('in µ-law or ADPCM has its exact length', async () => {
    expect(samplesOf(await sound(wav([0, 255], { codec: 7, bits: 8 })))).toEqual([-32124, 0]);
    const packed = {
      codec: 0x11,
      bits: 4,
      block: 36,
      extra: [2, 0, 65, 0],
      chunks: [chunk('fact', words(70))],
    };
    expect(samplesOf(await sound(wav(Buffer.alloc(44), packed)))).toHaveLength(70);
  });

  test('warns of clipping', async () => {
    const cooked = await sound(wav(Float32Array.of(2).buffer, { bits: 32, codec: 3 }));
    expect([samplesOf(cooked), cooked.warnings.length]).toEqual([[32767], 1]);
  });

  test('in MP3 is measured, and loses its tags', async () => {
    const tagged = Buffer.concat([
      Buffer.from('ID3\x04\0\0\0\0\x01\0'),
      Buffer.alloc(128, 255),
      mp3(5),
      Buffer.alloc(128, 'TAG'),
    ]);
    const { entry, shipped } = await sound(tagged);
    expect(entry).toMatchObject({ format: 'mp3', channels: 1, sampleRate: 44100, frames: 5 * 1152 });
    expect(shipped.equals(mp3(5))).toBe(true);
  });

  test.each([
    ['a sampler chunk', wav(SILENCE, { chunks: [sampler(10, 49)] }), {}, { start: 10, end: 50 }],
    ['a start and a length', flac(4, ['loopstart=10', 'LOOPLENGTH=40']), {}, { start: 10, end: 50 }],
    ['times', flac(4, ['LOOP_START=0.01', 'LOOP_END=0:00.1']), {}, { start: 80, end: 800 }],
    ['a start alone', flac(4, ['LOOPSTART=10']), {}, { start: 10, end: 1024 }],
    [
      'the sidecar first',
      wav(SILENCE, { chunks: [sampler(10, 49)] }),
      { loop: { start: 3 } },
      { start: 3, end: 100 },
    ],
  ])('takes its loop from %s', async (_, bytes, settings, loop) => {
    expect((await sound(bytes, settings)).entry.loop).toEqual(loop);
  });

  test('drops its own loop that is out of range, and refuses such a setting', async () => {
    const { entry, warnings } = await sound(wav(SILENCE, { chunks: [sampler(10, 500)] }));
    expect([entry.loop, warnings.length]).toEqual([undefined, 1]);
    await expect(sound(wav(SILENCE), { loop: { end: 101 } })).rejects.toThrow('100 frames');
  });

  test.each([
    ['a cut WAV', wav(SILENCE).subarray(0, -2), 'cut short'],
    ['a cut MP3', mp3(5).subarray(0, -2), 'cut short'],
    ['a cut FLAC', flac(4).subarray(0, -11), 'cut short'],
    ['no samples', wav([]), 'no samples'],
    ['a web page', Buffer.from('<!doctype html>'), 'not WAV'],
    ['nine channels', wav(Buffer.alloc(18), { channels: 9 }), 'sound-unsupported'],
    ['days of sound', flac(1, [], 2 ** 35), 'sound-too-long'],
  ])('is refused for %s', async (_, bytes, reason) => {
    await expect(sound(bytes)).rejects.toThrow(reason);
  });
});

describe('a bank', () => {
  const sounds = ['sfx/step 1', 'sfx/stép'];
  const text = `\uFEFF{ // feet\r\n"cues": { "step": { "variations": ["sfx/stép", "sfx/step 1",], "pitch": { "min": 0.9 } } } }`;

  test('fills in defaults, and needs its sounds', async () => {
    const { entry } = await runImporter(bankImporter, Buffer.from(text), { sounds });
    const step = { variations: sounds.toReversed(), volume: 1, pitch: { min: 0.9, max: 1 }, bus: 'effects' };
    expect(entry).toEqual({ kind: 'soundBank', cues: { step }, needs: sounds });
  });

  test('keeps the limits that a cue gives', async () => {
    const limits = { priority: -1, instances: 2, cooldown: 0.1, range: 30, duck: { music: 0.5 } };
    const bank = JSON.stringify({ cues: { a: { variations: [sounds[0]], ...limits } } });
    const { entry } = await runImporter(bankImporter, Buffer.from(bank), { sounds });
    expect(entry.cues.a).toEqual(expect.objectContaining(limits));
  });

  test('gives all its mistakes at once', async () => {
    const cues = { a: { variations: ['sfx/step1'], pitch: { min: 2 } }, b: { volum: 1 }, c: {} };
    const { message } = await runImporter(bankImporter, Buffer.from(JSON.stringify({ cues })), {
      sounds,
    }).catch((error) => error);
    for (const part of ['"sfx/step 1"?', 'min is above max', '"volume"?', 'cues.c: a cue needs'])
      expect(message).toContain(part);
  });

  test('survives damage', async () => {
    expect(await fuzz(bankImporter, Buffer.from(text), 100, { sounds })).toEqual([]);
  });
});

describe.each(['woff', 'woff2'])('a %s font', (extension) => {
  const bytes = readFileSync(
    join(REPOSITORY, `node_modules/@fontsource/inter/files/inter-latin-700-italic.${extension}`),
  );

  test('has its family and metrics, and is shipped smaller', async () => {
    const { entry, shipped } = await runImporter(fontImporter, bytes);
    expect(entry).toMatchObject({
      family: 'Inter',
      weight: 700,
      italic: true,
      unitsPerEm: 2048,
      ascent: 1984,
      descent: -494,
    });
    expect(shipped.length).toBeLessThan(bytes.length);
  });

  test('is refused when it is cut short', async () => {
    await expect(runImporter(fontImporter, bytes.subarray(0, -40))).rejects.toThrow('cut short');
  });
});
