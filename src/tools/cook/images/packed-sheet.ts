import type {
  ImageEntry,
  ImageFrame,
  SheetSlice,
  SheetTag,
  SheetUserData,
} from '../../../core/assets/index.ts';
import { suggest } from '../../../core/errors/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import type { ImportJob } from '../importer.ts';
import { Field } from '../field.ts';
import { emitIfPlain, emitPicture, type OutputSettings } from './output.ts';
import { MAX_FRAMES, openRaster, type Size } from './pixels.ts';
import { DIRECTIONS, frameName, sheetData, type Named, type TagRange } from './sheet-data.ts';

export interface PackedSheetSettings extends OutputSettings {
  readonly pivots: boolean;
}

/** TexturePacker's JSON, as a hash or an array, with what PixiJS, Phaser and Aseprite add to it. */
export async function cookPackedSheet(job: ImportJob<PackedSheetSettings>): Promise<ImageEntry> {
  const root = new Field({
    document: new JsonDocument(job.path, job.bytes),
    code: 'sheet-invalid',
    quotesNumbers: true,
  });
  const meta = root.get('meta');
  const [page = root, secondPage] = root.get('textures').items();
  secondPage?.reject('a sheet may have one image.', 'Export a JSON file for each image.');
  const path = job.resolve((page === root ? meta : page).get('image').text());
  const bytes = job.read(path);
  const raster = await openRaster(path, bytes);

  const listed = listFrames(page.get('frames'));
  const frames = listed.map(([, field]) => readFrame(field, raster, job.settings.pivots));
  const notes = listed.map(([name, field]) => {
    const duration = field.get('duration');
    return { name: frameName(name), ...(duration.exists && { duration: duration.whole(0) / 1000 }) };
  });
  const tags = [
    ...readAnimations(root.get('animations'), listed),
    ...meta
      .get('frameTags')
      .items()
      .map((tag) => [tag.get('name').text(), readTag(tag, frames.length)] as const),
  ];
  const slices = meta
    .get('slices')
    .items()
    .map((slice) => [slice.get('name').text(), readSlice(slice)] as const);
  const sheet = sheetData(job, frames, { notes, tags, slices });
  const pixels = await raster.decode();
  return emitPicture(job, { pixels, frames, sheet, file: emitIfPlain(job, raster, bytes) });
}

function listFrames(frames: Field): Named<Field> {
  const listed = Array.isArray(frames.value)
    ? frames.items().map((frame) => [frame.get('filename').text(), frame] as const)
    : frames.entries();
  if (listed.length === 0 || listed.length > MAX_FRAMES)
    frames.reject(`there are ${listed.length} frames.`, `Export from 1 to ${MAX_FRAMES}.`);
  return listed;
}

function readFrame(field: Field, image: Size, withPivot: boolean): ImageFrame {
  // The size is written as it is before turning.
  const { x, y, ...upright } = readBox(field.get('frame'), 0, 1);
  const rotated = field.get('rotated').value === true;
  const { width, height } = rotated ? { width: upright.height, height: upright.width } : upright;
  if (x + width > image.width || y + height > image.height) {
    const problem = `it reaches beyond the ${image.width}×${image.height} image.`;
    field.get('frame').reject(problem, 'Export the image and its JSON together.');
  }
  const [source, placed] = [field.get('sourceSize'), field.get('spriteSourceSize')];
  const trim = source.exists && {
    ...(placed.exists ? readPoint(placed) : { x: 0, y: 0 }),
    width: source.get('w').whole(1),
    height: source.get('h').whole(1),
  };
  const isTrimmed =
    trim && (trim.x || trim.y || trim.width !== upright.width || trim.height !== upright.height);
  const anchor = field.get(field.get('anchor').exists ? 'anchor' : 'pivot');
  const pivot = withPivot &&
    anchor.exists && { x: anchor.get('x').number(), y: 1 - anchor.get('y').number() };
  return {
    x,
    y,
    width,
    height,
    ...(rotated && { rotated }),
    ...(isTrimmed ? { trim } : {}),
    ...(pivot && (pivot.x !== 0.5 || pivot.y !== 0.5) && { pivot }),
  };
}

function readAnimations(animations: Field, listed: Named<Field>): Named<SheetTag> {
  const numbers = new Map(listed.map(([name], i) => [name, i]));
  const numberOf = (frame: Field): number =>
    numbers.get(frame.text()) ?? frame.reject('no such frame.', suggest(frame.text(), [...numbers.keys()]));
  return animations
    .entries()
    .map(([name, frames]) => [
      name,
      { frames: frames.items().map(numberOf), direction: 'forward', repeat: 0 },
    ]);
}

function readTag(tag: Field, frameCount: number): TagRange {
  const from = tag.get('from').whole(0, frameCount - 1);
  const [way, repeat] = [tag.get('direction'), tag.get('repeat')];
  const direction = way.exists ? DIRECTIONS.find((known) => known === way.value) : 'forward';
  return {
    from,
    to: tag.get('to').whole(from, frameCount - 1),
    direction: direction ?? way.reject('no such direction.', suggest(way.text(), DIRECTIONS)),
    repeat: repeat.exists ? repeat.whole(0) : 0,
    ...readUserData(tag),
  };
}

function readSlice(slice: Field): SheetSlice {
  const keys = slice
    .get('keys')
    .items()
    .map((key) => ({
      frame: key.get('frame').whole(0),
      ...readBox(key.get('bounds')),
      ...(key.get('center').exists && { center: readBox(key.get('center')) }),
      ...(key.get('pivot').exists && { pivot: readPoint(key.get('pivot')) }),
    }));
  return { keys: keys.sort((a, b) => a.frame - b.frame), ...readUserData(slice) };
}

function readUserData(owner: Field): { userData?: SheetUserData } {
  const [text, color] = [owner.get('data'), owner.get('color')];
  if (!text.exists && !color.exists) return {};
  return {
    userData: { ...(text.exists && { text: text.text() }), ...(color.exists && { color: color.text() }) },
  };
}

function readPoint(point: Field, least?: number): { x: number; y: number } {
  return { x: point.get('x').whole(least), y: point.get('y').whole(least) };
}

function readBox(box: Field, least?: number, leastSize = 0): Size & { x: number; y: number } {
  return {
    ...readPoint(box, least),
    width: box.get('w').whole(leastSize),
    height: box.get('h').whole(leastSize),
  };
}
