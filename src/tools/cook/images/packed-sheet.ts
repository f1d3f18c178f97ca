import type { ImageFrame, SheetSlice, SheetTag, SheetUserData } from '../../../core/assets/index.ts';
import { suggest } from '../../../core/errors/index.ts';
import { boolean, struct } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import type { Importer } from '../importer.ts';
import { JsonField } from './json-field.ts';
import { emitIfPlain, emitPicture, OUTPUT_SETTINGS, type OutputSettings } from './output.ts';
import { MAX_FRAMES, openRaster, type Size } from './pixels.ts';
import { DIRECTIONS, frameName, sheetData, type Named, type TagRange } from './sheet-data.ts';

export interface PackedSheetSettings extends OutputSettings {
  readonly pivots: boolean;
}

/** TexturePacker's JSON, as a hash or an array, with what PixiJS, Phaser and Aseprite add to it. */
export const packedSheetImporter: Importer<PackedSheetSettings> = {
  kind: 'image',
  extensions: ['.json'],
  claims: (text) =>
    [/"frames"\s*:\s*[[{]/, /"frame"\s*:\s*\{/, /"image"\s*:\s*"/].every((key) => key.test(text)),
  version: 1,
  settings: struct({ pivots: boolean(true), ...OUTPUT_SETTINGS }),

  async cook(job) {
    const root = new JsonField(new JsonDocument(job.path, job.bytes), 'sheet-invalid');
    const meta = root.at('meta');
    const [page = root, secondPage] = root.at('textures').items();
    secondPage?.reject('a sheet may have one image.', 'Export a JSON file for each image.');
    const path = job.resolve((page === root ? meta : page).at('image').text());
    const bytes = job.read(path);
    const raster = await openRaster(path, bytes);

    const listed = listFrames(page.at('frames'));
    const frames = listed.map(([, field]) => readFrame(field, raster, job.settings.pivots));
    const notes = listed.map(([name, field]) => {
      const duration = field.at('duration');
      return { name: frameName(name), ...(duration.isSet && { duration: duration.whole(0) / 1000 }) };
    });
    const tags = [
      ...readAnimations(root.at('animations'), listed),
      ...meta
        .at('frameTags')
        .items()
        .map((tag) => [tag.at('name').text(), readTag(tag, frames.length)] as const),
    ];
    const slices = meta
      .at('slices')
      .items()
      .map((slice) => [slice.at('name').text(), readSlice(slice)] as const);
    const sheet = sheetData(job, frames, { notes, tags, slices });
    const pixels = await raster.decode();
    return emitPicture(job, { pixels, frames, sheet, file: emitIfPlain(job, raster, bytes) });
  },
};

function listFrames(frames: JsonField): Named<JsonField> {
  const listed = Array.isArray(frames.value)
    ? frames.items().map((frame) => [frame.at('filename').text(), frame] as const)
    : frames.entries();
  if (listed.length === 0 || listed.length > MAX_FRAMES)
    frames.reject(`there are ${listed.length} frames.`, `Export from 1 to ${MAX_FRAMES}.`);
  return listed;
}

function readFrame(field: JsonField, image: Size, withPivot: boolean): ImageFrame {
  // The size is written as it is before turning.
  const { x, y, ...upright } = readBox(field.at('frame'), 0, 1);
  const rotated = field.at('rotated').value === true;
  const { width, height } = rotated ? { width: upright.height, height: upright.width } : upright;
  if (x + width > image.width || y + height > image.height) {
    const problem = `it reaches beyond the ${image.width}×${image.height} image.`;
    field.at('frame').reject(problem, 'Export the image and its JSON together.');
  }
  const [source, placed] = [field.at('sourceSize'), field.at('spriteSourceSize')];
  const trim = source.isSet && {
    ...(placed.isSet ? readPoint(placed) : { x: 0, y: 0 }),
    width: source.at('w').whole(1),
    height: source.at('h').whole(1),
  };
  const isTrimmed =
    trim && (trim.x || trim.y || trim.width !== upright.width || trim.height !== upright.height);
  const anchor = field.at(field.at('anchor').isSet ? 'anchor' : 'pivot');
  const pivot = withPivot && anchor.isSet && { x: anchor.at('x').number(), y: 1 - anchor.at('y').number() };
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

function readAnimations(animations: JsonField, listed: Named<JsonField>): Named<SheetTag> {
  const numbers = new Map(listed.map(([name], i) => [name, i]));
  const numberOf = (frame: JsonField): number =>
    numbers.get(frame.text()) ?? frame.reject('no such frame.', suggest(frame.text(), [...numbers.keys()]));
  return animations
    .entries()
    .map(([name, frames]) => [
      name,
      { frames: frames.items().map(numberOf), direction: 'forward', repeat: 0 },
    ]);
}

function readTag(tag: JsonField, frameCount: number): TagRange {
  const from = tag.at('from').whole(0, frameCount - 1);
  const [way, repeat] = [tag.at('direction'), tag.at('repeat')];
  const direction = way.isSet ? DIRECTIONS.find((known) => known === way.value) : 'forward';
  return {
    from,
    to: tag.at('to').whole(from, frameCount - 1),
    direction: direction ?? way.reject('no such direction.', suggest(way.text(), DIRECTIONS)),
    repeat: repeat.isSet ? repeat.whole(0) : 0,
    ...readUserData(tag),
  };
}

function readSlice(slice: JsonField): SheetSlice {
  const keys = slice
    .at('keys')
    .items()
    .map((key) => ({
      frame: key.at('frame').whole(0),
      ...readBox(key.at('bounds')),
      ...(key.at('center').isSet && { center: readBox(key.at('center')) }),
      ...(key.at('pivot').isSet && { pivot: readPoint(key.at('pivot')) }),
    }));
  return { keys: keys.sort((a, b) => a.frame - b.frame), ...readUserData(slice) };
}

function readUserData(owner: JsonField): { userData?: SheetUserData } {
  const [text, color] = [owner.at('data'), owner.at('color')];
  if (!text.isSet && !color.isSet) return {};
  return {
    userData: { ...(text.isSet && { text: text.text() }), ...(color.isSet && { color: color.text() }) },
  };
}

function readPoint(point: JsonField, least?: number): { x: number; y: number } {
  return { x: point.at('x').whole(least), y: point.at('y').whole(least) };
}

function readBox(box: JsonField, least?: number, leastSize = 0): Size & { x: number; y: number } {
  return {
    ...readPoint(box, least),
    width: box.at('w').whole(leastSize),
    height: box.at('h').whole(leastSize),
  };
}
