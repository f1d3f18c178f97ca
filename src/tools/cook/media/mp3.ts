import { cutShort, span, tagAt } from './reading.ts';
import { countFrames, type Recording } from './recording.ts';

const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44100, 48000, 32000];
/** By the version's bits: MPEG 2.5, none, 2 and 1. */
const RATE_DIVISORS = [4, NaN, 2, 1];
/** How far into a file the first block is looked for, past padding. */
const MOST_LEADING_BYTES = 65536;

interface Block {
  readonly bytes: number;
  readonly channels: number;
  readonly sampleRate: number;
  /** Where an encoder's summary would be, from the block's start. */
  readonly summaryAt: number;
}

/** The bytes without the ID3 tags at either end, which MP3 and FLAC files may have. */
export function withoutId3(bytes: Buffer): Buffer {
  let at = 0;
  while (tagAt(bytes, at, 3) === 'ID3') {
    const header = span(bytes, at, 10);
    const size = header.subarray(6).reduce((sum, byte) => sum * 128 + (byte & 127), 0);
    at += span(bytes, at, size + (header[5]! & 0x10 ? 20 : 10)).length;
  }
  return bytes.subarray(at, tagAt(bytes, bytes.length - 128, 3) === 'TAG' ? -128 : undefined);
}

/** Undefined if it is no MP3, which has no signature to go by. */
export function openMp3(bytes: Buffer): Recording | undefined {
  let start = 0;
  while (!startsStream(bytes, start)) if (++start > MOST_LEADING_BYTES) return undefined;
  const first = blockAt(bytes, start)!;
  let [end, blocks] = [start, 0];
  for (let block: Block | undefined = first; block; block = blockAt(bytes, end), blocks++)
    end += span(bytes, end, block.bytes).length;
  const summary = start + first.summaryAt;
  const counted = ['Xing', 'Info'].includes(tagAt(bytes, summary)) && bytes.readUInt32BE(summary + 4) & 1;
  if (counted && blocks < bytes.readUInt32BE(summary + 8)) cutShort();
  const rest = bytes.subarray(end);
  if (!counted && !/^(?:APETAGEX|LYRICS|TAG|ID3)/.test(tagAt(rest, 0, 8)) && rest.some((byte) => byte !== 0))
    throw new Error('its samples are damaged');
  return {
    format: 'mp3',
    channels: first.channels,
    sampleRate: first.sampleRate,
    frames: 0,
    async decode(count) {
      const { decoder } = await import('@audio/decode-mp3');
      const stream = bytes.subarray(start, end);
      return { frames: countFrames(await decoder(), stream, count), bytes: stream };
    },
  };
}

/** One header may be chance, so three must follow each other, or else reach the end. */
function startsStream(bytes: Buffer, start: number): boolean {
  for (let [at, found] = [start, 0]; found < 3; found++) {
    const block = blockAt(bytes, at);
    if (!block) return found > 0 && at === bytes.length;
    at += block.bytes;
  }
  return true;
}

function blockAt(bytes: Buffer, at: number): Block | undefined {
  if (at + 4 > bytes.length) return undefined;
  const header = bytes.readUInt32BE(at);
  const isLayer3 = header >>> 21 === 0x7ff && ((header >> 17) & 3) === 1;
  const divisor = RATE_DIVISORS[(header >> 19) & 3]!;
  const mpeg1 = divisor === 1;
  const kilobits = (mpeg1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[(header >> 12) & 15];
  const sampleRate = (MPEG1_RATES[(header >> 10) & 3] ?? NaN) / divisor;
  if (!isLayer3 || !kilobits || !sampleRate) return undefined;
  const channels = ((header >> 6) & 3) === 3 ? 1 : 2;
  return {
    bytes: Math.floor(((mpeg1 ? 144_000 : 72_000) * kilobits) / sampleRate) + ((header >> 9) & 1),
    channels,
    sampleRate,
    summaryAt: 4 + (mpeg1 ? [17, 32] : [9, 17])[channels - 1]!,
  };
}
