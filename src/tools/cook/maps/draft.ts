import type { MapData, MapLevelData } from '../../../core/formats/index.ts';

export type LevelDraft = Omit<MapLevelData, 'entities'>;

/** What a reader makes of an editor's files: the map, before its entities are worked out. */
export interface MapDraft extends Omit<MapData, 'levels'> {
  readonly levels: readonly LevelDraft[];
}

export const WHITE = '#ffffffff';

/** Hands out names, and numbers one that is asked for again. */
export class UniqueNames {
  readonly #uses = new Map<string, number>();

  take(wanted: string): string {
    let name = wanted;
    while (this.#uses.has(name)) {
      const uses = this.#uses.get(wanted)! + 1;
      this.#uses.set(wanted, uses);
      name = `${wanted}-${uses}`;
    }
    this.#uses.set(name, 1);
    return name;
  }
}
