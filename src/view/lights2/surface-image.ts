import { assetHandle, type ImageFrame } from '../../core/assets/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Mat2d } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import type { CompiledShader, Texture } from '../gpu/index.ts';
import type { PassTools } from '../post/index.ts';
import { Table, type LoadedAssets, type LoadedImage, type Sheet } from '../render/index.ts';

/*
 * A part is a rectangle that is filled from a map. Its texels are:
 *
 *     the rectangle
 *     the two axes of the matrix from there to the map
 *     that matrix's shift, and the size of the whole texture
 *     the rectangle of the map that may be read
 */
const VERTICES_PER_PART = 6;
const FORMAT = 'rgba8unorm';
const ALL_CHANNELS = 15;
/** The channels that each kind of map fills. */
const CHANNELS = { normals: 3, glow: 4 } as const;

interface Part {
  readonly area: Readonly<Rect>;
  readonly toMap: Mat2d;
  readonly source: Readonly<Rect>;
}

export interface SurfaceSupply extends Pick<PassTools, 'device' | 'keep'> {
  readonly assets: LoadedAssets;
  readonly log: Log;
}

export function hasSurface(sheet: Sheet | undefined): boolean {
  return (sheet?.image.entry.normals ?? sheet?.image.entry.glow) !== undefined;
}

/** A texture laid out as the sheet's `colors`, with its normals and glow premultiplied by their alpha. No pass may be open. */
export function createSurface(
  { device, keep, assets, log }: SurfaceSupply,
  shader: CompiledShader,
  sheet: Sheet,
  colors: Texture,
): Texture {
  const { width, height, mipLevels } = sheet;
  const surface = device.createTexture({ label: 'surface', format: FORMAT, width, height, mipLevels });
  function fill(parts: readonly Part[], map: Texture, colorMask: number): void {
    const table = new Table('surface parts');
    table.reserve(parts.length * 4);
    for (const { area, toMap, source } of parts) {
      const { a, b, c, d, tx, ty } = toMap;
      table.floats.set(
        [...sides(area), a, b, c, d, tx, ty, width, height, ...sides(source)],
        table.count * 4,
      );
      table.count += 4;
    }
    table.upload(device);
    const resources = { parts: table.texture, colors, map };
    const group = device.createBindGroup({ layout: shader.groups[0]!, resources });
    const pass = device.beginPass({ colors: [{ texture: surface }] });
    pass.setPipeline(
      keep([shader, colorMask], () => device.createPipeline({ shader, colorFormats: [FORMAT], colorMask })),
    );
    pass.setBindGroup(0, group);
    pass.draw(parts.length * VERTICES_PER_PART);
    pass.end();
    group.destroy();
    table.release();
  }

  fill(
    [{ area: Rect.create(0, 0, width, height), toMap: Mat2d.create(), source: Rect.create() }],
    colors,
    ALL_CHANNELS,
  );
  for (const role of ['normals', 'glow'] as const) {
    const name = sheet.image.entry[role];
    if (name === undefined) continue;
    const image = assets.get(assetHandle('image', name)) as LoadedImage | undefined;
    const fits = image && Math.max(image.entry.width, image.entry.height) <= device.limits.textureSize;
    const parts = fits && partsOf(sheet.image.entry, image.entry);
    if (!parts) {
      const problem = image
        ? "doesn't fit the image that names it. Give it the same size, or the same number of frames."
        : 'is not loaded.';
      log.warnOnce(`The map of ${role} "${name}" ${problem}`, { code: 'surface-map-unfit' });
      continue;
    }
    const size = { width: image.entry.width, height: image.entry.height };
    const map = device.createTexture({ label: role, format: FORMAT, ...size });
    device.writeTexture(map, image.pixels, size);
    fill(parts, map, CHANNELS[role]);
    map.destroy();
  }
  if (mipLevels > 1) device.generateMips(surface);
  return surface;
}

/** Sheets that were packed apart match frame by frame, and other images pixel by pixel. */
function partsOf(image: LoadedImage['entry'], map: LoadedImage['entry']): Part[] | undefined {
  if (image.frames.length === map.frames.length && (map.frames.length > 1 || image.frames[0]!.trim))
    return image.frames.map((area, index) => {
      const source = map.frames[index]!;
      return { area, source, toMap: Mat2d.multiply(intoSheet(source), Mat2d.invert(intoSheet(area))!) };
    });
  if (image.width !== map.width || image.height !== map.height) return undefined;
  const whole = Rect.create(0, 0, map.width, map.height);
  return [{ area: whole, source: whole, toMap: Mat2d.create() }];
}

/** From the pixels of the upright, untrimmed frame. */
function intoSheet({ x, y, width, rotated, trim }: ImageFrame): Mat2d {
  const stored = rotated ? Mat2d.create(0, 1, -1, 0, x + width, y) : Mat2d.create(1, 0, 0, 1, x, y);
  return Mat2d.multiply(stored, Mat2d.create(1, 0, 0, 1, -(trim?.x ?? 0), -(trim?.y ?? 0)));
}

function sides({ x, y, width, height }: Readonly<Rect>): number[] {
  return [x, y, width, height];
}
