import type { ImageEntry } from '../../../../core/assets/index.ts';
import type { ImportJob } from '../../importer.ts';
import { gridFrames } from '../grid.ts';
import type { ImageSettings } from '../image.ts';
import { emitPicture, type Picture } from '../output.ts';
import { Packer } from '../packer.ts';
import { MAX_SIDE } from '../pixels.ts';
import { sheetData, type SheetParts } from '../sheet-data.ts';
import { flatten } from './composite.ts';
import type { AseDocument } from './document.ts';
import { readAseprite } from './read.ts';

export async function cookAseprite(job: ImportJob<ImageSettings>): Promise<ImageEntry> {
  const document = readAseprite(job.path, job.bytes);
  const { width, height } = document;
  const { grid } = job.settings;
  let picture: Picture;
  if (document.frames.length === 1) {
    // Left untrimmed, since maps cut their tiles from it by position.
    const [pixels] = flatten(document);
    picture = { pixels: pixels!, frames: gridFrames(grid, document, job) };
  } else {
    if (grid) job.rejectSetting(['grid'], 'the file has frames of its own.', 'Remove the grid.');
    const packer = new Packer(job.path, { padding: 0, extrude: 0, trim: true, maxSize: MAX_SIDE });
    for (const pixels of flatten(document)) packer.add(pixels);
    picture = packer.finish();
  }
  const sheet = sheetData(job, picture.frames, partsOf(document));
  const entry = await emitPicture(job, { ...picture, sheet });
  job.report({
    width,
    height,
    layers: document.layers.map(({ name }) => name),
    durations: document.frames.map(({ milliseconds }) => milliseconds / 1000),
  });
  return entry;
}

function partsOf({ frames, layers, tags, slices, userData }: AseDocument): SheetParts {
  const last = frames.length - 1;
  return {
    notes: frames.map(({ milliseconds, cels }) => {
      const noted = [...cels].flatMap(([layer, cel]) => (cel.userData ? [[layer.name, cel.userData]] : []));
      return {
        duration: milliseconds / 1000,
        ...(noted.length > 0 && { userData: Object.fromEntries(noted) }),
      };
    }),
    // A tag can outlive the frames at its end.
    tags: tags.map(({ name, from, to, ...tag }) => [
      name,
      { ...tag, from: Math.min(from, to, last), to: Math.min(to, last) },
    ]),
    slices: slices.map(({ name, ...slice }) => [name, slice]),
    layers: layers.map((layer) => ({
      name: layer.name,
      visible: layer.visible,
      ...(layer.userData && { userData: layer.userData }),
    })),
    ...(userData && { userData }),
  };
}
