import { fail, messageOf, TickwrightError } from '../../../core/errors/index.ts';
import type { ImportJob } from '../importer.ts';

export function cutShort(): never {
  throw new Error('it is cut short');
}

/** `length` bytes from `start`, all of which must be there. */
export function span(bytes: Buffer, start: number, length: number): Buffer {
  return start + length <= bytes.length ? bytes.subarray(start, start + length) : cutShort();
}

export function tagAt(bytes: Buffer, start: number, length = 4): string {
  return bytes.toString('latin1', start, start + length);
}

/** Runs a reader of the job's bytes, and turns whatever it or a library throws into a refusal of the file. */
export async function reading<Result>(
  { path, bytes }: ImportJob,
  what: 'sound' | 'font',
  read: (bytes: Buffer) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (cause) {
    if (cause instanceof TickwrightError) throw cause;
    const reason =
      cause instanceof RangeError ? 'it is damaged or cut short' : messageOf(cause).replace(/\.$/, '');
    return fail(`${what}-invalid`, `${path} can't be read as a ${what}: ${reason}.`, 'Export it again.', {
      cause,
    });
  }
}
