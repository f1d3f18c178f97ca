/** A few more than the graph's pool waits, so that nothing is remade while its textures last. */
const IDLE_FRAMES = 4;

interface Entry {
  readonly key: readonly unknown[];
  readonly object: { destroy(): void };
  idleFrames: number;
}

/** Holds the GPU objects of passes, which are few and are asked for by what they were made from. */
export class Keeper {
  #entries: Entry[] = [];

  readonly keep = <Kept extends Entry['object']>(key: readonly unknown[], make: () => Kept): Kept => {
    let entry = this.#entries.find(
      (each) => each.key.length === key.length && each.key.every((part, index) => part === key[index]),
    );
    if (!entry) {
      entry = { key, object: make(), idleFrames: 0 };
      this.#entries.push(entry);
    }
    entry.idleFrames = 0;
    return entry.object as Kept;
  };

  /** Pipelines stay, so that switching an effect on again compiles nothing. */
  endFrame(): void {
    this.drop((entry) => entry.idleFrames++ > IDLE_FRAMES && !isPipeline(entry.object));
  }

  drop(isDone: (entry: Entry) => boolean): void {
    this.#entries = this.#entries.filter((entry) => !isDone(entry) || void entry.object.destroy());
  }
}

function isPipeline(object: object): boolean {
  return !!(object as { descriptor?: { shader?: unknown } }).descriptor?.shader;
}
