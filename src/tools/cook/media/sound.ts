import type { SoundEntry, SoundLoop } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import type { ImportJob } from '../importer.ts';
import { openFlac } from './flac.ts';
import { openMp3, withoutId3 } from './mp3.ts';
import { openOgg } from './ogg.ts';
import { reading, tagAt } from './reading.ts';
import type { Recording, Shape } from './recording.ts';
import { openWav } from './wav.ts';

const MAX_CHANNELS = 8;
const [MIN_RATE, MAX_RATE] = [3000, 384_000];
/** Over all channels. A browser holds it as 512 MiB. */
const MAX_SAMPLES = 2 ** 27;
/** A longer sound is streamed. A minute of stereo is decoded to 23 MB. */
const MOST_DECODED_SECONDS = 60;
const EXTENSIONS = { wav: '.wav', vorbis: '.ogg', mp3: '.mp3', flac: '.flac' };

export interface SoundSettings {
  readonly loop: { readonly start: number; readonly end: number | null } | null;
  readonly stream: boolean | null;
}

export async function cookSound(job: ImportJob<SoundSettings>): Promise<SoundEntry> {
  return reading(job, 'sound', async (source) => {
    const recording = open(source);
    const { format, channels, sampleRate } = recording;
    checkLimits(job.path, recording);
    const { frames, bytes, clipped } = await recording.decode((soFar) =>
      checkLimits(job.path, { channels, sampleRate, frames: soFar }),
    );
    if (frames <= 0) throw new Error('it holds no samples');
    if (clipped) job.warn('Samples beyond full scale were clipped.');
    const loop = chooseLoop(job, recording, frames);
    const stream = job.settings.stream ?? frames > MOST_DECODED_SECONDS * sampleRate;
    const playing = { ...(loop && { loop: { ...loop } }), ...(stream && { stream }) };
    const facts = { format, channels, sampleRate, frames, ...playing };
    job.report({ ...facts, seconds: frames / sampleRate });
    return { kind: 'sound', file: job.emit(EXTENSIONS[format], bytes), ...facts };
  });
}

/** It goes by the bytes, since a file is often renamed without being converted. */
function open(source: Buffer): Recording {
  if (tagAt(source, 0) === 'RIFF' && tagAt(source, 8) === 'WAVE') return openWav(source);
  if (tagAt(source, 0) === 'OggS') return openOgg(source);
  const bytes = withoutId3(source);
  const recording = tagAt(bytes, 0) === 'fLaC' ? openFlac(bytes) : openMp3(bytes);
  if (recording) return recording;
  throw new Error('it is not WAV, Ogg Vorbis, MP3 or FLAC');
}

function checkLimits(path: string, { channels, sampleRate, frames }: Shape): void {
  if (channels < 1 || channels > MAX_CHANNELS)
    fail('sound-unsupported', `${path} has ${channels} channels.`, `Export it with 1 to ${MAX_CHANNELS}.`);
  if (sampleRate < MIN_RATE || sampleRate > MAX_RATE)
    fail(
      'sound-unsupported',
      `${path} has a rate of ${sampleRate} Hz.`,
      `Export it at ${MIN_RATE} to ${MAX_RATE}.`,
    );
  if (frames * channels > MAX_SAMPLES)
    fail('sound-too-long', `${path} has more than ${MAX_SAMPLES} samples.`, 'Split it, or lower its rate.');
}

function chooseLoop(
  job: ImportJob<SoundSettings>,
  recording: Recording,
  frames: number,
): SoundLoop | undefined {
  const given = job.settings.loop ?? recording.loop;
  if (!given) return undefined;
  const { start } = given;
  let end = given.end ?? frames;
  // Programs disagree on whether a loop's end is played, so one that runs to the end may be a frame over.
  if (!job.settings.loop && end === frames + 1) end = frames;
  if (start >= 0 && start < end && end <= frames) return { start, end };
  const problem = `${start} to ${end} is not a part of the sound's ${frames} frames.`;
  if (job.settings.loop)
    job.rejectSetting(['loop'], problem, 'Count in frames, with the start before the end.');
  job.warn(`Its loop was left out: ${problem}`);
  return undefined;
}
