import type { ImageFrame, SheetData, SheetFrameData, SheetTag } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import type { ImportJob } from '../importer.ts';

/** In the order in which Aseprite's files number them. */
export const DIRECTIONS: readonly SheetTag['direction'][] = [
  'forward',
  'reverse',
  'pingpong',
  'pingpong_reverse',
];
const MAX_TAGGED_FRAMES = 1 << 20;

export type Named<Value> = readonly (readonly [name: string, value: Value])[];

/** A tag as Aseprite has it, with its first and last frame. */
export interface TagRange extends Omit<SheetTag, 'frames'> {
  readonly from: number;
  readonly to: number;
}

export interface SheetParts extends Pick<SheetData, 'layers' | 'userData'> {
  /** For each frame. */
  readonly notes: readonly Pick<SheetFrameData, 'name' | 'duration' | 'userData'>[];
  readonly tags: Named<SheetTag | TagRange>;
  readonly slices: Named<SheetData['slices'][string]>;
}

/** Holds nothing of how frames were packed, so that repainting them leaves the fingerprint alone. */
export function sheetData(
  job: Pick<ImportJob, 'path' | 'warn'>,
  frames: readonly ImageFrame[],
  { notes, tags, slices, ...rest }: SheetParts,
): SheetData {
  const byName = <Value>(what: string, named: Named<Value>): Record<string, Value> => {
    const values = new Map<string, Value>();
    const repeated = new Set<string>();
    for (const [name, value] of named) {
      if (values.has(name)) repeated.add(name);
      else values.set(name, value);
    }
    for (const name of repeated)
      job.warn(`Several ${what} are called "${name}", and the name means the first.`);
    return Object.fromEntries(values);
  };
  let tagged = 0;
  const listed = (tag: SheetTag | TagRange): SheetTag => {
    if ('frames' in tag) return tag;
    const { from, to, ...playing } = tag;
    if ((tagged += to - from + 1) > MAX_TAGGED_FRAMES) {
      const problem = `The tags of ${job.path} span more than ${MAX_TAGGED_FRAMES} frames in all.`;
      fail('image-too-large', problem, 'Split the file.');
    }
    return { frames: Array.from({ length: to - from + 1 }, (_, i) => from + i), ...playing };
  };
  return {
    frames: frames.map(({ trim, rotated, pivot, width, height }, i) => ({
      width: trim?.width ?? (rotated ? height : width),
      height: trim?.height ?? (rotated ? width : height),
      ...(pivot && { pivot }),
      ...notes[i],
    })),
    names: byName(
      'frames',
      notes.flatMap(({ name }, i) => (name === undefined ? [] : [[name, i] as const])),
    ),
    tags: byName(
      'tags',
      tags.map(([name, tag]) => [name, listed(tag)]),
    ),
    slices: byName('slices', slices),
    ...rest,
  };
}

/** A frame is named as an asset is, without its file's extension. */
export function frameName(file: string): string {
  return file.replace(/\.(?:png|jpe?g|webp|svg|gif|bmp|tga|tiff?|psd|ase|aseprite)$/i, '').normalize('NFC');
}
