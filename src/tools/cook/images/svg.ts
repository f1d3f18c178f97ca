import type { XmlElement } from '@rgrove/parse-xml';
import type { ImageEntry } from '../../../core/assets/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { textOf } from '../../../runtime/config/index.ts';
import type { ImportJob } from '../importer.ts';
import { gridFrames } from './grid.ts';
import type { ImageSettings } from './image.ts';
import { emitPicture } from './output.ts';
import { checkSize, decoding, pixelsOf, unreadable, type Pixels, type Size } from './pixels.ts';

const MAX_BYTES = 8 * 1024 * 1024;
const MAX_DEPTH = 128;
const MAX_SECONDS = 30;
/** CSS has 96 pixels to the inch, where the rasteriser has 72. */
const PHYSICAL_SCALE = 96 / 72;

export interface SvgSettings extends ImageSettings {
  readonly width: number | null;
  readonly height: number | null;
  readonly scale: number | null;
}

export async function cookSvg(job: ImportJob<SvgSettings>): Promise<ImageEntry> {
  const { width, height, scale, grid } = job.settings;
  if (scale !== null && (width ?? height) !== null)
    job.rejectSetting(['scale'], 'a size is given too.', 'Keep either the scale or the size.');
  const pixels = await drawSvg(job, job.path, job.bytes, job.settings);
  return emitPicture(job, { pixels, frames: gridFrames(grid, pixels, job) });
}

/** The rasteriser is given bytes and no address, so it has no way to another file or to the network. */
export async function drawSvg(
  job: Pick<ImportJob, 'warn'>,
  path: string,
  bytes: Uint8Array,
  wanted: Pick<SvgSettings, 'width' | 'height' | 'scale'>,
): Promise<Pixels> {
  if (bytes.length > MAX_BYTES) {
    const problem = `${path} is over ${MAX_BYTES >> 20} MiB, the limit for an SVG.`;
    fail('image-too-large', problem, 'Simplify it, or export it as PNG.');
  }
  const [{ parseXml }, { default: sharp }] = await Promise.all([
    import('@rgrove/parse-xml'),
    import('sharp'),
  ]);
  const text = textOf(path, bytes);
  // Illustrator declares entities of its own, which the rasteriser expands within its limits.
  const root = await decoding(path, bytes, () => parseXml(text, { ignoreUndefinedEntities: true }).root!);
  if (localName(root.name) !== 'svg') unreadable(path, `it holds <${root.name}>, not <svg>`);
  const elements = new Set<string>();
  checkElement(path, root, 1, elements);
  if (elements.has('text'))
    job.warn(`${path} has text, which is set in this computer's fonts. Turn it into paths to fix its look.`);

  const open = (): ReturnType<typeof sharp> => sharp(bytes, { limitInputPixels: false });
  const drawn = await decoding(path, bytes, () => open().metadata());
  const natural = (name: keyof Size): number => {
    // A side that isn't given follows from the other.
    const written = root.attributes[name] ?? root.attributes['width'] ?? root.attributes['height'] ?? '';
    return drawn[name] * (/(?:in|cm|mm|pt|pc)\s*$/.test(written) ? PHYSICAL_SCALE : 1);
  };
  const across = wanted.width === null ? null : wanted.width / natural('width');
  const down = wanted.height === null ? null : wanted.height / natural('height');
  const scale = wanted.scale ?? across ?? down ?? 1;
  const width = wanted.width ?? Math.max(1, Math.round(natural('width') * scale));
  const height = wanted.height ?? Math.max(1, Math.round(natural('height') * scale));
  checkSize(path, { width, height });
  // Resizing an SVG draws it at that size, rather than stretching pixels.
  const fit = across !== null && down !== null ? 'contain' : 'fill';
  const image = open().resize({ width, height, fit, background: '#0000' }).timeout({ seconds: MAX_SECONDS });
  return decoding(path, bytes, () => pixelsOf(image));
}

/** Refuses a link to another file, which would be left out of the picture in silence. */
function checkElement(path: string, element: XmlElement, depth: number, seen: Set<string>): void {
  if (depth > MAX_DEPTH)
    fail('value-too-deep', `${path} is nested more than ${MAX_DEPTH} deep.`, 'Ungroup some of it.');
  const name = localName(element.name);
  seen.add(name);
  for (const [attribute, value] of Object.entries(element.attributes)) {
    const isDrawn = ['image', 'use', 'feImage', 'include'].includes(name);
    if (isDrawn && localName(attribute) === 'href' && !/^\s*(?:#|data:|$)/i.test(value)) {
      const problem = `${path} links to "${value.slice(0, 80)}", and an SVG may not read other files.`;
      fail('image-linked', problem, 'Embed it in the SVG.');
    }
  }
  for (const child of element.children) if ('attributes' in child) checkElement(path, child, depth + 1, seen);
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
