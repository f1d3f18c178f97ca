import { posix } from 'node:path';
import type { ImageEntry } from '../../../core/assets/index.ts';
import { boolean, integer, list, number, optional, string, struct } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import type { ImportJob } from '../importer.ts';
import { imageImporter } from './importers.ts';
import { emitPicture, type OutputSettings } from './output.ts';
import { Packer } from './packer.ts';
import { MAX_FRAMES, MAX_SIDE, openRaster, type Pixels } from './pixels.ts';
import { frameName, sheetData } from './sheet-data.ts';
import { drawSvg } from './svg.ts';

const MAX_GAP = 64;

const recipeSchema = struct({
  images: list(string()),
  padding: integer(2, { min: 0, max: MAX_GAP }),
  extrude: integer(0, { min: 0, max: MAX_GAP }),
  trim: boolean(true),
  maxSize: integer(4096, { min: 4, max: MAX_SIDE }),
  svgScale: optional(number(1, { min: 0.001, max: MAX_SIDE })),
});

/** Packs the loose images that a file lists. */
export async function cookAtlas(job: ImportJob<OutputSettings>): Promise<ImageEntry> {
  const document = new JsonDocument(job.path, job.bytes);
  const recipe = document.accept(recipeSchema);
  const files = findImages(job, document, recipe.images);
  const packer = new Packer(job.path, recipe);
  for (const path of files.values()) packer.add(await readImage(job, path, recipe.svgScale));
  const { pixels, frames } = packer.finish();
  const notes = [...files.keys()].map((name) => ({ name }));
  const sheet = sheetData(job, frames, { notes, tags: [], slices: [] });
  return emitPicture(job, { pixels, frames, sheet });
}

/** Paths by frame name, in the order of the frames. */
function findImages(
  job: ImportJob,
  document: JsonDocument,
  references: readonly string[],
): Map<string, string> {
  const files = new Map<string, string>();
  const reject = (at: number[], problem: string, remedy: string): never =>
    document.reject(['images', ...at], 'atlas-invalid', problem, remedy);
  references.forEach((reference, i) => {
    const path = job.resolve(reference);
    const found = isImage(path) ? [path] : job.list(path).filter(isImage).sort(compareNames);
    if (found.length === 0)
      reject(
        [i],
        `${path} is no image, and holds none.`,
        'Name a PNG, JPEG, WebP or SVG, or a folder of them.',
      );
    for (const file of found) {
      const name = frameName(
        isImage(path) ? posix.basename(file) : posix.relative(posix.dirname(path), file),
      );
      const rival = files.get(name) ?? file;
      if (rival !== file)
        reject([i], `${file} and ${rival} would both be the frame "${name}".`, 'Rename one.');
      files.set(name, file);
    }
    if (files.size > MAX_FRAMES) reject([i], `an atlas may have ${MAX_FRAMES} frames.`, 'Split it.');
  });
  if (files.size === 0)
    reject([], 'there is nothing to pack.', 'List images or folders, as in ["hero/run"].');
  return files;
}

function isImage(path: string): boolean {
  return [...imageImporter.extensions, '.svg'].includes(posix.extname(path).toLowerCase());
}

async function readImage(job: ImportJob, path: string, scale: number | null): Promise<Pixels> {
  const bytes = job.read(path);
  if (/\.svg$/i.test(path)) return drawSvg(job, path, bytes, { width: null, height: null, scale });
  return (await openRaster(path, bytes)).decode();
}

/** Puts `run2` before `run10`, without the locale, which differs between computers. */
function compareNames(a: string, b: string): number {
  const [first, second] = [a, b].map((name) => name.replace(/\d+/g, (digits) => digits.padStart(16, '0')));
  return first! < second! ? -1 : first! > second! ? 1 : 0;
}
