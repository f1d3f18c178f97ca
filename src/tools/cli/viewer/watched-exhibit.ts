import { statSync } from 'node:fs';
import { describeFailure } from '../failure.ts';
import { cookExhibit, type CookedExhibit, type ExhibitOptions } from './cook-exhibit.ts';
import type { Status } from './exhibit.ts';

/** An exhibit that is cooked again when a page asks and one of its files has changed, however that was saved. */
export class WatchedExhibit {
  /** The last that cooked. */
  cooked!: CookedExhibit;
  readonly #file: string;
  readonly #options: ExhibitOptions;
  readonly #warn: (lines: readonly string[]) => void;
  /** How each input looked when it was first read. */
  #stamps = new Map<string, string>();
  #status: Promise<Status> = Promise.resolve({ version: 0 });

  constructor(file: string, options: ExhibitOptions, warn: (lines: readonly string[]) => void) {
    this.#file = file;
    this.#options = options;
    this.#warn = warn;
  }

  /** The first cook, whose mistakes are thrown. */
  async open(): Promise<this> {
    await this.#cook(this.#options);
    return this;
  }

  /** Callers take turns. */
  status(): Promise<Status> {
    return (this.#status = this.#status.then(async (last) => {
      if ([...this.#stamps].every(([file, stamp]) => stampOf(file) === stamp)) return last;
      try {
        // The page keeps its own choices, and an edit may remove what the command line named.
        await this.#cook({
          ...this.#options,
          clip: undefined,
          time: undefined,
          variant: undefined,
          camera: undefined,
          level: undefined,
        });
        return { version: last.version + 1 };
      } catch (thrown) {
        const { lines } = describeFailure(thrown);
        this.#warn(lines);
        return { version: last.version, problem: lines.join('\n') };
      }
    }));
  }

  async #cook(options: ExhibitOptions): Promise<void> {
    // Earlier inputs are kept, since a file that has gone is reported before it is asked for.
    const stamps = (this.#stamps = new Map(Array.from(this.#stamps.keys(), (file) => [file, stampOf(file)])));
    this.cooked = await cookExhibit(
      this.#file,
      options,
      (file) => stamps.has(file) || stamps.set(file, stampOf(file)),
    );
    this.#warn(this.cooked.warnings);
  }
}

function stampOf(file: string): string {
  try {
    const { mtimeMs, ctimeMs, size } = statSync(file);
    return `${mtimeMs} ${ctimeMs} ${size}`;
  } catch {
    return '';
  }
}
