import { readFileSync, statSync } from 'node:fs';
import { ENGINE_PACKAGE } from './engine.ts';
import { digest, MAX_SOURCE_BYTES, readLimited, writeAtomically } from './files.ts';

/** A file written twice within one step of its clock keeps its times. FAT's step is two seconds. */
const COARSE_STEP_MS = 2000;
const FINE_STEP_MS = 50;

export const MISSING = 'missing';

/**
 * Changes whenever the file does: no program can set `ctime`. There is none for a file that was so fresh at
 * `time` that it could still change unseen.
 */
export function stampOf(file: string, time: number = Date.now()): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return MISSING;
  const { size, ino, mtimeMs, ctimeMs } = stats;
  const step = ctimeMs % 10 === 0 ? COARSE_STEP_MS : FINE_STEP_MS;
  return time - ctimeMs > step ? `${size} ${ino} ${mtimeMs} ${ctimeMs}` : undefined;
}

type Entry = readonly [stamp: string, answer: string];

/** Remembers what was worked out from files, so that a cook needn't read those that haven't changed. */
export class FileMemo {
  readonly #store: string | undefined;
  readonly #before: ReadonlyMap<string, Entry>;
  readonly #now = new Map<string, Entry>();
  #learned = false;

  /** Without a file to keep it in, it starts empty. */
  constructor(store?: string) {
    this.#store = store;
    this.#before = new Map(store ? readState<[string, Entry][]>(store) : []);
  }

  /** `question` tells apart the things that are asked of one file. */
  recall(file: string, question: string, compute: () => string): string {
    const key = `${question} ${file}`;
    const stamp = stampOf(file);
    if (stamp === MISSING) return MISSING;
    if (stamp === undefined) return compute();
    let entry = this.#now.get(key) ?? this.#before.get(key);
    if (entry?.[0] !== stamp) {
      entry = [stamp, compute()];
      this.#learned = true;
    }
    this.#now.set(key, entry);
    return entry[1];
  }

  /** `name` is how errors call the file. */
  digestOf(file: string, name: string): string {
    return this.recall(file, '', () => digest(readLimited(file, name, MAX_SOURCE_BYTES)));
  }

  save(): void {
    if (this.#store && this.#learned) writeState(this.#store, [...this.#now]);
  }
}

/** What `writeState` left, unless it is missing, damaged or another release's. */
export function readState<State>(file: string): State | undefined {
  try {
    const [version, state] = JSON.parse(readFileSync(file, 'utf8')) as [string, State];
    return version === ENGINE_PACKAGE.version ? state : undefined;
  } catch {
    return undefined;
  }
}

export function writeState(file: string, state: unknown): void {
  writeAtomically(file, JSON.stringify([ENGINE_PACKAGE.version, state]));
}
