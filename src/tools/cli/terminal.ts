import { Writable } from 'node:stream';
import { printable } from '../../core/log/index.ts';
import type { CookOptions } from '../cook/index.ts';

const REDRAW_MS = 250;
/** A log file keeps every line, so it gets fewer. */
const LOG_MS = 5000;

/** The command line's two streams. Results go to standard output, and everything else to standard error. */
export class Terminal {
  readonly #write = process.stdout.write.bind(process.stdout);
  #progressAt = performance.now();
  #progressShown = false;

  constructor() {
    // A reader that has seen enough, such as `head`, is no reason to stop halfway through writing files.
    for (const stream of [process.stdout, process.stderr]) {
      stream.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code !== 'EPIPE') throw error;
      });
    }
  }

  /** Sends whatever else writes to standard output, such as a game's logging, to standard error. */
  reserveOutput(): void {
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }

  /** Reserves standard output for a protocol, and gives the one way to it that is left. */
  takeOutput(): Writable {
    this.reserveOutput();
    return new Writable({ write: (chunk, _, done) => void this.#write(chunk, () => done()) });
  }

  print(lines: readonly string[]): void {
    this.#clearProgress();
    this.#write(joined(lines));
  }

  printJson(value: object): void {
    // JSON.stringify lets some control characters through, and their escapes are valid JSON.
    this.print([JSON.stringify(value)]);
  }

  warn(lines: readonly string[]): void {
    this.#clearProgress();
    process.stderr.write(joined(lines));
  }

  /** Shows nothing for work that ends quickly. */
  progress(label: string): (done: number, total: number) => void {
    this.#progressAt = performance.now();
    return (done, total) => {
      const { isTTY } = process.stderr;
      if (performance.now() - this.#progressAt < (isTTY ? REDRAW_MS : LOG_MS)) return;
      this.#progressAt = performance.now();
      process.stderr.write(isTTY ? `\r\x1b[K${label} ${done}/${total}` : `${label} ${done}/${total}\n`);
      this.#progressShown = isTTY;
    };
  }

  /** For a verb that cooks on the way to its own work. */
  cooking(): CookOptions {
    return { onProgress: this.progress('Cooking'), onWarning: (message) => this.warn([message]) };
  }

  /** Resolves when all that was written has left the process. */
  async flush(): Promise<void> {
    await new Promise((resolve) => this.#write('', resolve));
    await new Promise((resolve) => process.stderr.write('', resolve));
  }

  #clearProgress(): void {
    if (this.#progressShown) process.stderr.write('\r\x1b[K');
    this.#progressShown = false;
  }
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}
