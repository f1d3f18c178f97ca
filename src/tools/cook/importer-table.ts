import { posix } from 'node:path';
import type { Importer } from './importer.ts';

export interface Match {
  readonly importer: Importer;
  /** The end of the file's name that chose the importer, in lower case. */
  readonly extension: string;
}

/** Finds the importer for a file. Of two with the same extension, the earlier is asked first. */
export class ImporterTable {
  readonly all: readonly Importer[];
  readonly #byExtension = new Map<string, Match[]>();

  constructor(importers: readonly Importer[]) {
    this.all = importers;
    for (const importer of importers) {
      for (const extension of importer.extensions)
        this.#byExtension.set(extension, [
          ...(this.#byExtension.get(extension) ?? []),
          { importer, extension },
        ]);
    }
  }

  get extensions(): string[] {
    return [...this.#byExtension.keys()];
  }

  /** Those whose extension fits, longest first. */
  candidates(path: string): Match[] {
    const name = posix.basename(path).toLowerCase();
    const matches: Match[] = [];
    for (let dot = name.indexOf('.', 1); dot > 0; dot = name.indexOf('.', dot + 1))
      matches.push(...(this.#byExtension.get(name.slice(dot)) ?? []));
    return matches;
  }

  /** `isClaimed` is asked only about an importer that must see the file's text. */
  match(path: string, isClaimed: (importer: Importer) => boolean): Match | undefined {
    return this.candidates(path).find(
      ({ importer, extension }) => !mustAsk(importer, extension) || isClaimed(importer),
    );
  }

  /** Whether it is named as another file's settings, as `hero.png.json` is. */
  isSidecar(path: string): boolean {
    if (!/\.json$/i.test(path) || this.candidates(path).some(({ extension }) => extension !== '.json'))
      return false;
    return this.candidates(path.slice(0, -'.json'.length)).length > 0;
  }
}

/** An importer of `.tmj` and `.json` owns the first outright, so that a damaged file is reported. */
function mustAsk({ claims, extensions }: Importer, extension: string): boolean {
  const isShared = (one: string): boolean => one === '.json' || one === '.xml';
  return claims !== undefined && (isShared(extension) || !extensions.some(isShared));
}
