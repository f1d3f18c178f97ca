import { fail } from '../../../../core/errors/index.ts';
import { clearPixels, unreadable, wordsOf, type Pixels } from '../pixels.ts';
import { blendOf, multiply } from './blend.ts';
import type { AseDocument, Cel, CelImage, Frame, Layer, Tileset } from './document.ts';

/** Pixels cleared or blended for one file. Links and tiles let a small file ask for any number. */
const MAX_WORK = 2 ** 30;

/** The colour at a point of a cel, or 0 where it has none. */
type Sampler = (x: number, y: number) => number;

/** A cel, or a group that is drawn apart with its members. */
interface Item {
  readonly layer: Layer;
  readonly cel?: Cel;
  readonly members?: Item[];
}

/** Flattens each frame in turn. They share one picture, which is good until the next is asked for. */
export function* flatten(document: AseDocument): Generator<Pixels> {
  const plans = document.frames.map((frame) => plan(document, frame));
  if (plans.reduce((sum, items) => sum + workOf(document, items), 0) > MAX_WORK) {
    const problem = `The frames and layers of ${document.path} come to more than ${MAX_WORK} pixels.`;
    fail('image-too-large', problem, 'Crop the canvas, merge layers, or split the file.');
  }
  const picture = clearPixels(document);
  for (const [i, items] of plans.entries()) {
    draw(document, document.frames[i]!, items, wordsOf(picture).fill(0));
    yield picture;
  }
}

/** What shows in a frame, from the bottom up. */
function plan({ composesGroups }: AseDocument, { cels }: Frame): Item[] {
  const lists = new Map<Layer | undefined, Item[]>([[undefined, []]]);
  const listIn = (group: Layer | undefined): Item[] => {
    let members = lists.get(group);
    if (!members) {
      lists.set(group, (members = []));
      listIn(group!.parent).push({ layer: group!, members });
    }
    return members;
  };
  for (const [layer, cel] of cels)
    if (layer.visible) listIn(composesGroups ? layer.parent : undefined).push({ layer, cel });
  const z = ({ cel }: Item): number => cel?.zIndex ?? 0;
  for (const items of lists.values())
    items.sort((a, b) => a.layer.index + z(a) - (b.layer.index + z(b)) || z(a) - z(b));
  return lists.get(undefined)!;
}

function workOf(document: AseDocument, items: readonly Item[]): number {
  let work = document.width * document.height;
  for (const { layer, cel, members } of items) {
    const box = cel && boxOf(document, layer, cel);
    work += box ? (box.right - box.left) * (box.bottom - box.top) : workOf(document, members!);
  }
  return work;
}

function draw(document: AseDocument, frame: Frame, items: readonly Item[], target: Uint32Array): void {
  for (const { layer, cel, members } of items) {
    const blend = blendOf(layer.blendMode, document.bytesPerPixel === 2);
    if (!cel) {
      const apart = new Uint32Array(target.length);
      draw(document, frame, members!, apart);
      for (let at = 0; at < apart.length; at++)
        if (apart[at] !== 0) target[at] = blend(target[at]!, apart[at]!, layer.opacity);
      continue;
    }
    const { left, top, right, bottom } = boxOf(document, layer, cel);
    const opacity = multiply(cel.opacity, layer.opacity);
    const sample = samplerOf(document, frame, layer, cel.image);
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = y * document.width + left; x < right; x++, at++) {
        const color = sample(x - cel.x, y - cel.y);
        if (color !== 0) target[at] = blend(target[at]!, color, opacity);
      }
    }
  }
}

/** The part of the canvas that a cel covers. */
function boxOf(
  document: AseDocument,
  layer: Layer,
  { x, y, image }: Cel,
): Record<'left' | 'top' | 'right' | 'bottom', number> {
  const unit = image.tiles ? tilesetOf(document, layer) : { width: 1, height: 1 };
  const within = (value: number, size: number): number => Math.min(Math.max(value, 0), size);
  return {
    left: within(x, document.width),
    top: within(y, document.height),
    right: within(x + image.width * unit.width, document.width),
    bottom: within(y + image.height * unit.height, document.height),
  };
}

function tilesetOf({ path, tilesets }: AseDocument, layer: Layer): Tileset {
  const tileset = tilesets.get(layer.tileset ?? -1);
  if (!tileset) return unreadable(path, `the layer "${layer.name}" has no tileset`);
  if (!tileset.data && tileset.count > 0) {
    const problem = `The layer "${layer.name}" of ${path} takes its tiles from another file.`;
    fail('image-linked', problem, 'Embed the tileset, or turn the tilemap into a plain layer.');
  }
  return tileset;
}

function samplerOf(document: AseDocument, frame: Frame, layer: Layer, image: CelImage): Sampler {
  const { tiles, data } = image;
  if (!tiles) {
    const colorAt = colorsOf(document, frame, layer, data);
    return (x, y) => colorAt(y * image.width + x);
  }
  const { width, height, count, zeroIsEmpty, data: strip = new Uint8Array(0) } = tilesetOf(document, layer);
  const colorAt = colorsOf(document, frame, layer, strip);
  return (x, y) => {
    const at = (Math.floor(y / height) * image.width + Math.floor(x / width)) * tiles.bytes;
    let tile = 0;
    for (let i = 0; i < tiles.bytes; i++) tile |= data[at + i]! << (8 * i);
    const id = (tile & tiles.id) >>> 0;
    if (id >= count || (id === 0 && zeroIsEmpty)) return 0;
    const across = tile & tiles.flipX ? width - 1 - (x % width) : x % width;
    const down = tile & tiles.flipY ? height - 1 - (y % height) : y % height;
    if (!(tile & tiles.flipDiagonal)) return colorAt((id * height + down) * width + across);
    return down < width && across < height ? colorAt((id * height + across) * width + down) : 0;
  };
}

function colorsOf(
  { bytesPerPixel, transparentIndex }: AseDocument,
  { palette }: Frame,
  { isBackground }: Layer,
  data: Uint8Array,
): (pixel: number) => number {
  if (bytesPerPixel === 1)
    return (i) => (data[i] === transparentIndex && !isBackground ? 0 : palette[data[i]!]!);
  if (bytesPerPixel === 2) return (i) => (data[i * 2]! * 0x010101) | (data[i * 2 + 1]! << 24);
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  return (i) => view.getInt32(i * 4, true);
}
