import type { Log } from '../../core/log/index.ts';
import type { Room } from '../../net/connection/index.ts';
import type { Recordings } from './recordings.ts';
import { ReplayFile } from './replay-file.ts';

/** Moves a room's recording from memory to disk, in as many files as its length needs. */
export class MatchRecording {
  readonly #room: Room;
  readonly #id: string;
  readonly #recordings: Recordings;
  readonly #log: Log;
  #file: ReplayFile | undefined;
  #parts = 0;
  #earlier: Promise<unknown> = Promise.resolve();

  constructor(room: Room, id: string, recordings: Recordings, log: Log) {
    this.#room = room;
    this.#id = id;
    this.#recordings = recordings;
    this.#log = log;
  }

  save(): void {
    if (!this.#append().isFull) return;
    this.#earlier = Promise.all([this.#earlier, this.#finishFile(false)]).then(() => {});
    this.#room.restartRecording();
  }

  async finish(failed: boolean): Promise<void> {
    this.#append();
    await Promise.all([this.#earlier, this.#finishFile(failed)]);
  }

  #append(): ReplayFile {
    this.#file ??= new ReplayFile(this.#recordings, this.#id, ++this.#parts, this.#log);
    const recorder = this.#room.recorder!;
    this.#file.append(recorder.replay());
    recorder.forgetInputs();
    return this.#file;
  }

  async #finishFile(failed: boolean): Promise<void> {
    const finishing = this.#file!.finish(failed);
    this.#file = undefined;
    const file = await finishing;
    if (file) this.#log.info('Recording written', { file });
  }
}
