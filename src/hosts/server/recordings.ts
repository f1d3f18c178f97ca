import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fail, messageOf } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import { MAX_REPLAY_LENGTH } from '../../sim/replay/index.ts';
import type { RecordingOptions } from './options.ts';
import { checkNames, refuseOption } from './settings.ts';

/** Nothing else in the folder is ever deleted. */
const OURS = /^\d{8}T\d{6}Z-[\da-f]{8}-\d{3,}(?:-failed)?\.replay$/;
/** What the smallest file takes of a disk. */
const BLOCK_BYTES = 4096;

/** The folder of matches' recordings, kept within its size by deleting the oldest. Those of failures go last. */
export class Recordings {
  readonly maxFileBytes: number;
  readonly hashEvery: number | undefined;
  readonly #folder: string;
  readonly #maxBytes: number;
  readonly #log: Log;
  /** Oldest first. */
  readonly #sizes = new Map<string, number>();
  readonly #unfinished = new Set<string>();
  #bytes = 0;

  private constructor(options: RecordingOptions, log: Log) {
    checkNames('recordings.', options, ['folder', 'maxBytes', 'maxFileBytes', 'hashEvery']);
    const {
      folder = 'recordings',
      maxBytes = 1e9,
      maxFileBytes = Math.min(64e6, maxBytes / 4),
      hashEvery,
    } = options;
    if (typeof folder !== 'string' || !folder)
      refuseOption('recordings.folder', 'is not a path', "Give a folder's.");
    if (!(maxBytes > 0)) refuseOption('recordings.maxBytes', `is ${maxBytes}`, 'Give a number above 0.');
    // A file ends at the first write that takes it past its limit, and `replay` must still read it.
    if (!(maxFileBytes > 0 && maxFileBytes <= MAX_REPLAY_LENGTH / 2))
      refuseOption(
        'recordings.maxFileBytes',
        `is ${maxFileBytes}`,
        `Give from 1 to ${MAX_REPLAY_LENGTH / 2}.`,
      );
    if (hashEvery !== undefined && !(Number.isInteger(hashEvery) && hashEvery >= 1))
      refuseOption('recordings.hashEvery', `is ${hashEvery}`, 'Give a whole number of ticks, at least 1.');
    this.#folder = resolve(folder);
    this.#maxBytes = maxBytes;
    this.maxFileBytes = maxFileBytes;
    this.hashEvery = hashEvery;
    this.#log = log;
  }

  static async open(options: RecordingOptions, log: Log): Promise<Recordings> {
    const recordings = new Recordings(options, log);
    const folder = recordings.#folder;
    try {
      await mkdir(folder, { recursive: true });
      for (const name of (await readdir(folder)).filter((one) => OURS.test(one)).sort())
        recordings.#count(join(folder, name), (await stat(join(folder, name))).size);
    } catch (cause) {
      const remedy = 'Choose another with --recordings, or give --no-recordings.';
      fail('recordings-unusable', `The folder for recordings can't be used: ${messageOf(cause)}.`, remedy, {
        cause,
      });
    }
    await recordings.makeRoom();
    return recordings;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /** Names a file that is to be written. It is safe from deletion until it is finished. */
  begin(room: string, part: number): string {
    const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
    const file = join(this.#folder, `${time}-${room}-${String(part).padStart(3, '0')}.replay`);
    this.#unfinished.add(file);
    return file;
  }

  /** Counts a file at the size that it is about to have. */
  resize(file: string, bytes: number): void {
    this.#count(file, bytes);
  }

  finish(file: string, renamed: string = file): void {
    this.#unfinished.delete(file);
    if (renamed === file) return;
    this.#sizes.set(renamed, this.#sizes.get(file) ?? 0);
    this.#sizes.delete(file);
  }

  /** Resolves with false if the files that are still being written are too much by themselves. */
  async makeRoom(): Promise<boolean> {
    const deletions: Promise<void>[] = [];
    for (const sparesFailures of [true, false]) {
      for (const [file, bytes] of this.#sizes) {
        if (this.#bytes <= this.#maxBytes) break;
        if (this.#unfinished.has(file) || (sparesFailures && file.endsWith('-failed.replay'))) continue;
        this.#sizes.delete(file);
        this.#bytes -= bytes;
        const warn = (error: unknown): void => this.#log.warn('Recording not deleted', { file, error });
        deletions.push(rm(file, { force: true }).catch(warn));
      }
    }
    const fits = this.#bytes <= this.#maxBytes;
    await Promise.all(deletions);
    return fits;
  }

  #count(file: string, bytes: number): void {
    const taken = Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
    this.#bytes += taken - (this.#sizes.get(file) ?? 0);
    this.#sizes.set(file, taken);
  }
}
