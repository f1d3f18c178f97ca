import { span } from './reading.ts';
import type { Recording } from './recording.ts';

/** The loop in a block of Vorbis comments: `LOOPSTART`, with `LOOPLENGTH` or `LOOPEND`. */
export function loopInComments(block: Buffer, sampleRate: number): Recording['loop'] {
  const points = new Map<string, number>();
  let at = 4 + block.readUInt32LE(0);
  const count = block.readUInt32LE(at);
  at += 4;
  for (let i = 0; i < count; i++) {
    const comment = span(block, at + 4, block.readUInt32LE(at));
    at += 4 + comment.length;
    const [, name, value] =
      /^LOOP[_-]?(START|END|LENGTH)=(.*)/i.exec(comment.toString('latin1', 0, 64)) ?? [];
    if (name) points.set(name.toUpperCase(), framesOf(value!, sampleRate));
  }
  if (points.size === 0) return undefined;
  const start = points.get('START') ?? 0;
  const length = points.get('LENGTH');
  return { start, end: length ? start + length : points.get('END') };
}

/** A whole number counts frames. With a colon or a point it is a time, as in `1:02.5`. */
function framesOf(text: string, sampleRate: number): number {
  if (!/[:.]/.test(text)) return Number(text);
  return Math.round(text.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * sampleRate);
}
