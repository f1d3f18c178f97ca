import { loopInComments } from './comments.ts';
import { span } from './reading.ts';
import { countFrames, type Recording } from './recording.ts';

const COMMENTS = 4;
const LAST_BLOCK = 0x80;
/** The signature, a block's header, and the stream's description. */
const HEAD_BYTES = 42;

/** It is shipped without its cover art and other metadata. */
export function openFlac(bytes: Buffer): Recording {
  const head = Buffer.from(span(bytes, 0, HEAD_BYTES));
  head[4]! |= LAST_BLOCK;
  const sampleRate = head.readUIntBE(18, 3) >> 4;
  const stated = head.readUIntBE(21, 5) % 2 ** 36;
  let loop: Recording['loop'];
  let at = 4;
  for (let type = 0; !(type & LAST_BLOCK);) {
    type = bytes.readUInt8(at);
    const block = span(bytes, at + 4, bytes.readUIntBE(at + 1, 3));
    if ((type & ~LAST_BLOCK) === COMMENTS) loop = loopInComments(block, sampleRate);
    at += 4 + block.length;
  }
  return {
    format: 'flac',
    channels: ((head[20]! >> 1) & 7) + 1,
    sampleRate,
    frames: stated,
    loop,
    async decode(count) {
      const { decoder } = await import('@audio/decode-flac');
      const stream = Buffer.concat([head, bytes.subarray(at)]);
      const frames = countFrames(await decoder(), stream, count);
      if (stated > 0 && frames !== stated) throw new Error('it is damaged or cut short');
      return { frames, bytes: stream };
    },
  };
}
