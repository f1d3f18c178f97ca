import { open, rename, type FileHandle } from 'node:fs/promises';
import type { Log } from '../../core/log/index.ts';
import type { Replay } from '../../sim/replay/index.ts';
import type { Recordings } from './recordings.ts';

/**
 * A replay that is written as its match goes on. Each write adds inputs and a new ending over the old one, so the
 * file verifies at any time, even after its process was killed.
 */
export class ReplayFile {
  readonly #recordings: Recordings;
  readonly #log: Log;
  readonly #path: string;
  #handle: FileHandle | undefined;
  #writes: Promise<void> = Promise.resolve();
  /** Where the ending starts. */
  #inputsEnd = 0;
  #hasInputs = false;
  #bytes = 0;
  #isCrowded = false;
  #isBroken = false;

  constructor(recordings: Recordings, room: string, part: number, log: Log) {
    this.#recordings = recordings;
    this.#path = recordings.begin(room, part);
    this.#log = log;
  }

  /** Whether the match should go on in another file. */
  get isFull(): boolean {
    return this.#bytes >= this.#recordings.maxFileBytes || this.#isCrowded;
  }

  /** `replay` holds only the inputs that are new since the last call. */
  append({ inputs, ticks, hash, hashes, ...head }: Replay): void {
    const opening = this.#inputsEnd === 0 ? `${JSON.stringify(head).slice(0, -1)},"inputs":[` : '';
    const comma = this.#hasInputs && inputs.length > 0 ? ',' : '';
    const added = Buffer.from(opening + comma + JSON.stringify(inputs).slice(1, -1));
    const ending = Buffer.from(`],${JSON.stringify({ ticks, hash, hashes }).slice(1)}\n`);
    const position = this.#inputsEnd;
    this.#hasInputs ||= inputs.length > 0;
    this.#inputsEnd += added.length;
    const bytes = (this.#bytes = this.#inputsEnd + ending.length);
    this.#queue(async () => {
      this.#recordings.resize(this.#path, bytes);
      this.#isCrowded = !(await this.#recordings.makeRoom());
      // It holds the seed that deals the hidden cards.
      this.#handle ??= await open(this.#path, 'wx', 0o600);
      const { bytesWritten } = await this.#handle.writev([added, ending], position);
      if (bytesWritten < bytes - position) throw new Error('The disk is full.');
      await this.#handle.truncate(bytes);
    });
  }

  /** Resolves with the file's path once all is on disk, or with nothing if writing failed. */
  async finish(failed: boolean): Promise<string | undefined> {
    let path = this.#path;
    this.#queue(async () => {
      await this.#handle?.close();
      if (!failed) return;
      const marked = path.replace(/\.replay$/, '-failed.replay');
      await rename(path, marked);
      path = marked;
    });
    await this.#writes;
    if (this.#isBroken) await this.#handle?.close().catch(() => {});
    this.#recordings.finish(this.#path, path);
    await this.#recordings.makeRoom();
    return this.#isBroken ? undefined : path;
  }

  /** A disk that fails costs the recording, and not the match. */
  #queue(work: () => Promise<void>): void {
    this.#writes = this.#writes
      .then(() => (this.#isBroken ? undefined : work()))
      .catch((error: unknown) => {
        this.#isBroken = true;
        this.#log.error('Recording failed', { file: this.#path, error });
      });
  }
}
