import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from '../../core/assets/index.ts';
import type { WorldReader } from '../../core/ecs/index.ts';
import type { EntityList, LevelList } from '../../core/formats/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { SoundSource } from '../../sim/appearance/index.ts';
import type { Transform3 } from '../../sim/transform/index.ts';
import { CACHE_FOLDER, uses3d, type CookResult, type Problem } from '../cook/index.ts';

/** A `SoundSource` as a file holds it. */
interface Authored {
  readonly sound?: string | null | undefined;
  readonly bank?: string | null | undefined;
  readonly cue?: string;
  readonly range?: number;
}

/** Finds the sounds of several channels that are given a place in 3D, where only one is of use. */
export class StereoSearch {
  readonly #manifest: Manifest;
  readonly #paths: CookResult['paths'];
  /** Where each was first found to be used. */
  readonly #uses = new Map<string, string>();

  /** Looks in scenes, prefabs, models and maps, and in a 3D game at the cues that have a range. */
  constructor({ root, manifest, paths, inputs }: CookResult) {
    this.#manifest = manifest;
    this.#paths = paths;
    for (const [name, entry] of Object.entries(manifest.assets)) {
      if (entry.kind === 'soundBank' && uses3d(manifest, inputs)) {
        for (const [cue, { range = 0 }] of Object.entries(entry.cues))
          this.#note({ bank: name, cue, range }, `the cue "${cue}" of "${name}"`);
      }
      if (!entry.data || !entry.components?.includes('SoundSource')) continue;
      const data = JSON.parse(readFileSync(join(root, CACHE_FOLDER, entry.data), 'utf8')) as
        | EntityList
        | LevelList;
      for (const { id, SoundSource, Transform3 } of ('levels' in data ? data.levels : [data]).flatMap(
        (list) => list.entities,
      ))
        if (SoundSource && Transform3)
          this.#note(SoundSource as Authored, `"${id}" in the ${entry.kind} "${name}"`);
    }
  }

  /** Looks at what the rules have spawned. The components are those of the game's own copy of the engine. */
  inWorld(world: WorldReader, { rules }: Project): void {
    const source = rules.findKind('SoundSource') as typeof SoundSource | undefined;
    const transform = rules.findKind('Transform3') as typeof Transform3 | undefined;
    if (!source || !transform) return;
    world.each([source, transform], ({ sound, bank, cue, range }) =>
      this.#note({ sound: sound?.name, bank: bank?.name, cue, range }, 'an entity that the rules spawn'),
    );
  }

  get findings(): Problem[] {
    return Array.from(this.#uses, ([name, use]) => ({
      file: this.#paths.get(name)!,
      code: 'sound-not-mono',
      problem: `${this.#paths.get(name)} isn't mono, and ${use} gives it a place in 3D, where it is mixed down.`,
      remedy: 'Export it as mono, which is smaller, and in which no channel cancels another.',
    }));
  }

  #note({ sound, bank, cue = '', range = 0 }: Authored, use: string): void {
    if (!(range > 0)) return;
    const { assets } = this.#manifest;
    const cues = bank && assets[bank]?.kind === 'soundBank' ? assets[bank].cues : {};
    for (const name of sound ? [sound] : (cues[cue]?.variations ?? [])) {
      const entry = assets[name];
      if (entry?.kind === 'sound' && entry.channels > 1 && !this.#uses.has(name)) this.#uses.set(name, use);
    }
  }
}
