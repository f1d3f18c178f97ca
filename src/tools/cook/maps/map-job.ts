import { fail, TickwrightError } from '../../../core/errors/index.ts';
import type { ImportJob } from '../importer.ts';
import type { Fields } from './fields.ts';

/** For one asset. They bound what a small file can expand to, through compression, templates or a world. */
const LIMITS = {
  cells: 2 ** 26,
  chunks: 2 ** 16,
  'objects, points and properties': 2 ** 22,
  'bytes of other files': 2 ** 29,
  'characters once cooked': 2 ** 28,
};

/** What reading either editor's files needs: other files, warnings and limits. */
export class MapJob {
  readonly job: ImportJob;
  /** The assets that are loaded with the map. */
  readonly needs = new Set<string>();
  /** How many tiles have been placed. */
  tiles = 0;
  readonly #warned = new Set<string>();
  #places: ReadonlySet<string> | undefined;
  readonly #left = { ...LIMITS };

  constructor(job: ImportJob) {
    this.job = job;
  }

  spend(what: keyof typeof LIMITS, amount: number): void {
    if ((this.#left[what] -= amount) >= 0) return;
    const problem = `${this.job.path} has more than ${LIMITS[what].toLocaleString('en')} ${what}.`;
    fail('map-too-large', problem, 'Split it into several maps.');
  }

  /** A field's text that names an asset needs it. A scene or a map is only somewhere to go later. */
  mention(text: string): void {
    if (this.job.sourceOf(text) === undefined) return;
    this.#places ??= new Set([...this.job.assetsOf('scene'), ...this.job.assetsOf('map')]);
    if (!this.#places.has(text)) this.needs.add(text);
  }

  warn(message: string): void {
    if (!this.#warned.has(message)) this.job.warn(message);
    this.#warned.add(message);
  }

  read(path: string): Uint8Array {
    const bytes = this.job.read(path);
    this.spend('bytes of other files', bytes.length);
    return bytes;
  }

  /** The project path that a field leads to from the file `base`. It must exist. */
  resolve(from: Fields, key: string, base = from.file.path): string {
    return this.job.resolve(from.text(key), base);
  }

  /** A level can be played without its art, so an image that is missing is only a warning. */
  image(from: Fields, key: string, base?: string): { path?: string; asset: string | null } {
    const subject = `${from.file.path}: the image "${from.text(key)}"`;
    let path: string;
    try {
      path = this.resolve(from, key, base);
    } catch (error) {
      if (!(error instanceof TickwrightError && error.code === 'reference-missing')) throw error;
      this.warn(`${subject} is missing, so it isn't drawn.`);
      return { asset: null };
    }
    const asset = this.job.assetAt(path);
    if (asset === undefined) {
      this.warn(`${subject} isn't drawn. Keep it under content/, in a format that is cooked.`);
      return { asset: null };
    }
    this.needs.add(asset);
    return { path, asset };
  }

  /** A file property: the name of an asset, or else the text as written, since the game may mean anything by it. */
  file(from: Fields, key: string, base?: string): string | null {
    const written = from.text(key, '');
    if (written === '') return null;
    try {
      return this.job.assetAt(this.resolve(from, key, base)) ?? written;
    } catch (error) {
      if (error instanceof TickwrightError) return written;
      throw error;
    }
  }
}
