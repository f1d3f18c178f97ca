import { loopInComments } from './comments.ts';
import { span, tagAt } from './reading.ts';
import { countFrames, type Recording } from './recording.ts';

const PAGE_HEADER_BYTES = 27;
const LAST_PAGE = 4;
const CHECKSUM_AT = 22;
const CHECKSUMS = Int32Array.from({ length: 256 }, (_, byte) => {
  let sum = byte << 24;
  for (let bit = 0; bit < 8; bit++) sum = (sum << 1) ^ (sum < 0 ? 0x04c11db7 : 0);
  return sum;
});

export function openOgg(bytes: Buffer): Recording {
  const { headers, frames, end } = walkPages(bytes);
  const [identity, comments] = headers.map((pieces) => Buffer.concat(pieces));
  if (tagAt(identity!, 0, 7) !== '\x01vorbis' || !comments)
    throw new Error(`it holds ${tagAt(identity!, 0) === 'Opus' ? 'Opus' : 'another codec'}, not Vorbis`);
  if (tagAt(bytes, end) === 'OggS') throw new Error('it holds several streams');
  const sampleRate = identity!.readUInt32LE(12);
  return {
    format: 'vorbis',
    channels: identity!.readUInt8(11),
    sampleRate,
    frames,
    loop: loopInComments(comments.subarray(7), sampleRate),
    async decode(count) {
      const { decoder } = await import('@audio/decode-vorbis');
      const stream = bytes.subarray(0, end);
      // The last position cuts off the last block's padding. It is too high in a stream that starts late.
      return { frames: Math.min(frames, countFrames(await decoder(), stream, count)), bytes: stream };
    },
  };
}

/** Checks every page, and gathers the pieces of the first two packets. */
function walkPages(bytes: Buffer): { headers: Buffer[][]; frames: number; end: number } {
  const headers: Buffer[][] = [[]];
  for (let at = 0; ;) {
    const lengths = span(bytes, at + PAGE_HEADER_BYTES, span(bytes, at, PAGE_HEADER_BYTES)[26]!);
    let body = PAGE_HEADER_BYTES + lengths.length;
    const page = span(
      bytes,
      at,
      lengths.reduce((sum, length) => sum + length, body),
    );
    if (checksumOf(page) !== page.readInt32LE(CHECKSUM_AT)) throw new Error(`it is damaged near byte ${at}`);
    if (page.readUInt32LE(14) !== bytes.readUInt32LE(14)) throw new Error('it holds several streams');
    for (const length of lengths) {
      if (headers.length > 2) break;
      headers.at(-1)!.push(page.subarray(body, (body += length)));
      if (length < 255) headers.push([]);
    }
    at += page.length;
    if (page[5]! & LAST_PAGE) return { headers, frames: Number(page.readBigInt64LE(6)), end: at };
  }
}

function checksumOf(page: Buffer): number {
  let sum = 0;
  for (let i = 0; i < page.length; i++) {
    const byte = i >= CHECKSUM_AT && i < CHECKSUM_AT + 4 ? 0 : page[i]!;
    sum = (sum << 8) ^ CHECKSUMS[(sum >>> 24) ^ byte]!;
  }
  return sum;
}
