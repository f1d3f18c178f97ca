import { fail } from '../../core/errors/index.ts';

/** A file's text, without its BOM. `name` is how the error calls the file. */
export function textOf(name: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    return fail('file-encoding', `${name} is not UTF-8 text.`, 'Save it as UTF-8.', { cause });
  }
}
