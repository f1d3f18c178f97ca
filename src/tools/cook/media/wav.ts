import { span, tagAt } from './reading.ts';
import type { Recording } from './recording.ts';

const PCM = 1;
const MS_ADPCM = 2;
const IMA_ADPCM = 0x11;
const EXTENSIBLE = 0xfffe;
/** What a program that writes to a pipe leaves as a size. */
const UNKNOWN_SIZE = 0xffffffff;

/** Browsers differ on every sample format but 16-bit integers, so that is what is shipped. */
export function openWav(bytes: Buffer): Recording {
  const chunks = chunksOf(bytes);
  const required = (name: string): Buffer => {
    if (chunks.has(name)) return chunks.get(name)!;
    throw new Error(`it has no "${name}" chunk`);
  };
  const [format, data] = [Buffer.from(required('fmt ')), required('data')];
  const codec = format.readUInt16LE(format.readUInt16LE(0) === EXTENSIBLE ? 24 : 0);
  const [channels, sampleRate, blockBytes] = [
    format.readUInt16LE(2),
    format.readUInt32LE(4),
    format.readUInt16LE(12),
  ];
  const packed = codec === MS_ADPCM || codec === IMA_ADPCM;
  const blockFrames = packed ? format.readUInt16LE(18) : 1;
  if (blockBytes === 0 || (packed ? blockFrames > blockBytes * 2 : blockBytes % channels !== 0))
    throw new Error('its header contradicts itself');
  // Samples of 12 or 20 bits lie at the top of whole bytes, and read correctly as the wider size.
  if (!packed) format.writeUInt16LE((blockBytes / channels) * 8, 14);
  const blocks = (packed ? Math.ceil : Math.floor)(data.length / blockBytes);
  const stated = packed ? chunks.get('fact')?.readUInt32LE(0) : undefined;
  const frames = Math.min(stated || Infinity, blocks * blockFrames);
  return {
    format: 'wav',
    channels,
    sampleRate,
    frames,
    loop: loopOf(chunks.get('smpl')),
    async decode() {
      const decoder = (await import('@audio/decode-wav')).decoder();
      // The samples go in a buffer of their own: whole blocks, and aligned, as the decoder needs for doubles.
      const aligned = new Uint8Array(blocks * blockBytes);
      data.copy(aligned);
      decoder.decode(wavOf(format, Buffer.alloc(0)));
      const { channelData } = decoder.decode(aligned);
      const { samples, clipped } = interleave(channelData, frames);
      return { frames, clipped, bytes: wavOf(plainFormat(channels, sampleRate), samples) };
    },
  };
}

function chunksOf(bytes: Buffer): Map<string, Buffer> {
  const chunks = new Map<string, Buffer>();
  const end = 8 + bytes.readUInt32LE(4);
  // Past the stated end there may be a tag that isn't a chunk, but some programs state the end wrongly.
  for (let at = 12; at + 8 <= bytes.length && (at < end || !chunks.has('data'));) {
    const name = tagAt(bytes, at);
    let size = bytes.readUInt32LE(at + 4);
    if (name === 'data' && (size === UNKNOWN_SIZE || (size === 0 && end <= at + 8)))
      size = bytes.length - at - 8;
    const chunk = span(bytes, at + 8, size);
    if (['fmt ', 'data', 'fact', 'smpl'].includes(name)) chunks.set(name, chunk);
    at += 8 + size;
    // An odd chunk should be followed by a zero, which some programs leave out.
    if (size % 2 === 1 && bytes[at] === 0) at++;
  }
  return chunks;
}

/** A sampler's first loop. Its end is the last frame that is played. */
function loopOf(sampler: Buffer | undefined): Recording['loop'] {
  if (!sampler || sampler.length < 60 || sampler.readUInt32LE(28) === 0) return undefined;
  return { start: sampler.readUInt32LE(44), end: sampler.readUInt32LE(48) + 1 };
}

function interleave(
  channels: readonly Float32Array[],
  frames: number,
): { samples: Buffer; clipped: boolean } {
  const samples = new Int16Array(frames * channels.length);
  let clipped = false;
  channels.forEach((channel, index) => {
    for (let frame = 0; frame < frames; frame++) {
      const value = channel[frame]!;
      clipped ||= Math.abs(value) > 1;
      // The inverse of the decoder's scaling, so that 16-bit samples come out as they went in.
      const scaled = value < 0 ? Math.max(value, -1) * 32768 : Math.min(value, 1) * 32767;
      samples[frame * channels.length + index] = Math.round(scaled);
    }
  });
  return { samples: Buffer.from(samples.buffer), clipped };
}

function plainFormat(channels: number, sampleRate: number): Buffer {
  const format = Buffer.alloc(16);
  format.writeUInt16LE(PCM, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(sampleRate, 4);
  format.writeUInt32LE(sampleRate * channels * 2, 8);
  format.writeUInt16LE(channels * 2, 12);
  format.writeUInt16LE(16, 14);
  return format;
}

function wavOf(format: Buffer, data: Buffer): Buffer {
  return chunkOf('RIFF', Buffer.from('WAVE'), chunkOf('fmt ', format), chunkOf('data', data));
}

function chunkOf(name: string, ...parts: Buffer[]): Buffer {
  const size = parts.reduce((sum, { length }) => sum + length, 0);
  const chunk = Buffer.concat([Buffer.from(name), Buffer.alloc(4), ...parts], 8 + size + (size % 2));
  chunk.writeUInt32LE(size, 4);
  return chunk;
}
