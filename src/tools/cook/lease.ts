import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { readState, writeState } from './file-memo.ts';
import { STATE_FOLDER } from './project-folder.ts';

/** A process's id can pass to another, so no lease is believed for ever. */
const PRUNING_LASTS_MS = 30_000;
const LEASE_LASTS_MS = 7 * 24 * 60 * 60 * 1000;

/** What a process is doing to the cache, or the files of its last cook, which it may still be serving. */
type Claim = 'cooking' | 'pruning' | readonly string[];

/**
 * Keeps one process from pruning what another uses. Each says what it is about to do and then looks at the
 * others, so of a cook and a pruning that start together, at least one sees the other.
 */
export class Lease {
  readonly #folder: string;
  readonly #name = `${process.pid}-${threadId}`;

  constructor(root: string) {
    this.#folder = join(root, STATE_FOLDER, 'leases');
  }

  async startCooking(): Promise<void> {
    this.hold('cooking');
    while (this.#others().includes('pruning')) await sleep(10);
  }

  /** Calls `prune` with the files that others hold, unless one of them is at work. */
  whileAlone(prune: (spared: ReadonlySet<string>) => void): void {
    this.hold('pruning');
    const others = this.#others();
    if (others.every((claim) => typeof claim !== 'string')) prune(new Set(others.flat()));
  }

  hold(claim: Claim): void {
    writeState(join(this.#folder, this.#name), [Date.now(), claim]);
  }

  #others(): Claim[] {
    const names = readdirSync(this.#folder).filter((name) => /^\d+-\d+$/.test(name) && name !== this.#name);
    return names.flatMap((name) => {
      const file = join(this.#folder, name);
      if (!isRunning(Number.parseInt(name))) {
        rmSync(file, { force: true });
        return [];
      }
      const [time, claim] = readState<[number, Claim]>(file) ?? [Date.now(), 'cooking'];
      return Date.now() - time < (claim === 'pruning' ? PRUNING_LASTS_MS : LEASE_LASTS_MS) ? [claim] : [];
    });
  }
}

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'EPERM';
  }
}
