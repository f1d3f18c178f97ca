import { TickwrightError } from '../../core/errors/index.ts';

/** How one file is getting on. */
export interface FileState {
  value?: unknown;
  error?: TickwrightError | undefined;
  bytes: number;
}

/** Files that were asked for together, and that stay loaded until it is released. */
export class AssetGroup {
  readonly total: number;
  loaded = 0;
  error: TickwrightError | undefined;
  onProgress?(group: this): void;
  readonly #files: readonly FileState[];
  readonly #letGo: () => void;
  readonly #waiting: (() => void)[] = [];

  constructor(files: readonly FileState[], letGo: () => void) {
    this.total = files.length;
    this.#files = files;
    this.#letGo = letGo;
  }

  get done(): boolean {
    return this.loaded === this.total;
  }

  get bytes(): number {
    return this.#files.reduce((sum, { value, bytes }) => sum + (value === undefined ? 0 : bytes), 0);
  }

  get totalBytes(): number {
    return this.#files.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Made on demand, so that a failure which nobody awaits is no unhandled rejection. */
  get ready(): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (): void => (this.error ? reject(this.error) : resolve());
      if (this.done || this.error) settle();
      else this.#waiting.push(settle);
    });
  }

  release(): void {
    this.#letGo();
    if (!this.done)
      this.note({ error: new TickwrightError('load-cancelled', 'Loading was cancelled.', 'Load it again.') });
  }

  /** @internal Hears that one of its files has arrived or failed. */
  note({ error }: Pick<FileState, 'error'>): void {
    if (error) this.error ??= error;
    else this.loaded++;
    if (this.done || error) for (const settle of this.#waiting.splice(0)) settle();
    this.onProgress?.(this);
  }
}
