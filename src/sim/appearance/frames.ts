import type { AssetHandle, SheetData, SheetTag, SliceKey, AssetReader } from '../../core/assets/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';

/** Looks up what an artist named in an atlas, a packed sheet or an Aseprite file. An unknown name is an error. */
export interface Sheet {
  /** All that the file says: each frame's size and duration, layers, user data. */
  readonly data: SheetData;
  /** The number of a frame, for `Sprite.frame`. */
  frame(name: string): number;
  tag(name: string): SheetTag;
  /** A slice as it is in a frame, by default the first, or undefined where it is hidden. */
  slice(name: string, frame?: number): SliceKey | undefined;
}

/** The frames, tags and slices that an artist named in an image, as in `sheetOf(tick, content.hero).tag('run').frames`. */
export function sheetOf(tick: AssetReader, image: AssetHandle<'image'>): Sheet {
  const data = tick.read(image) as SheetData;
  const find = <Value>(what: string, values: Readonly<Record<string, Value>>, name: string): Value => {
    if (Object.hasOwn(values, name)) return values[name]!;
    const known = Object.keys(values);
    const remedy = known.length > 0 ? suggest(name, known) : `Name a ${what} in its file.`;
    return fail(`${what}-unknown`, `"${image.name}" has no ${what} "${name}".`, remedy);
  };
  return {
    data,
    frame: (name) => find('frame', data.names, name),
    tag: (name) => find('tag', data.tags, name),
    slice(name, frame = 0) {
      let current: SliceKey | undefined;
      for (const key of find('slice', data.slices, name).keys) if (key.frame <= frame) current = key;
      return current && current.width > 0 && current.height > 0 ? current : undefined;
    },
  };
}
