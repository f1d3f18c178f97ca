import { fail } from '../../core/errors/index.ts';
import type { OpenFileOptions } from './system.ts';

export function checkFileSize(name: string, bytes: number, { maxBytes = 2 ** 28 }: OpenFileOptions): void {
  if (bytes > maxBytes)
    fail(
      'file-too-large',
      `${name} has ${bytes} bytes, and the limit is ${maxBytes}.`,
      'Choose a smaller file.',
    );
}
