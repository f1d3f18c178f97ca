import { inflateSync } from 'node:zlib';
import { fail } from '../../../../core/errors/index.ts';
import { checkSize } from '../pixels.ts';
import { DIRECTIONS } from '../sheet-data.ts';
import { BLEND_MODE_COUNT } from './blend.ts';
import { Cursor } from './cursor.ts';
import type { Annotated, AseDocument, Cel, CelImage, Frame, Layer } from './document.ts';
import { readUserData } from './user-data.ts';

const MAX_UNPACKED_BYTES = 512 * 1024 * 1024;
const MAX_GROUP_DEPTH = 64;
const MAX_LAYER_NAME = 1024;
const FILE_MAGIC = 0xa5e0;
const FRAME_MAGIC = 0xf1fa;
const PALETTE_SIZE = 256;

const CHUNK = {
  oldPalette: 0x0004,
  oldSixBitPalette: 0x0011,
  layer: 0x2004,
  cel: 0x2005,
  externalFiles: 0x2008,
  tags: 0x2018,
  palette: 0x2019,
  userData: 0x2020,
  slice: 0x2022,
  tileset: 0x2023,
};
const HEADER_FLAG = { layerOpacity: 1, composeGroups: 2 };
const LAYER_FLAG = { visible: 1, background: 8, reference: 64 };
const LAYER_TYPE = { group: 1, tilemap: 2 };
const CEL_TYPE = { raw: 0, linked: 1, compressed: 2, tilemap: 3 };
const TILESET_FLAG = { external: 1, embedded: 2, zeroIsEmpty: 4 };

export function readAseprite(path: string, bytes: Uint8Array): AseDocument {
  return new Reader(new Cursor(path, bytes)).document;
}

class Reader {
  readonly document: AseDocument;
  readonly #hasLayerOpacity: boolean;
  readonly #externalNames = new Map<number, string>();
  /** The open group at each depth. */
  readonly #groups: Layer[] = [];
  /** What the next chunks of user data belong to, last first. */
  #owners: Annotated[] = [];
  #hasNewPalette = false;
  #unpackedBytes = 0;

  constructor(file: Cursor) {
    const { path } = file;
    const header = file.part(128);
    header.skip(4);
    if (header.word() !== FILE_MAGIC) file.damaged('it is not an Aseprite file');
    const [frameCount, width, height, depth] = [header.word(), header.word(), header.word(), header.word()];
    const flags = header.dword();
    const speed = header.word();
    header.skip(8);
    if (frameCount * width * height === 0) file.damaged('it has no frames or no size');
    if (![8, 16, 32].includes(depth)) file.damaged(`it has ${depth} bits a pixel`);
    checkSize(path, { width, height });
    this.#hasLayerOpacity = (flags & HEADER_FLAG.layerOpacity) !== 0;
    this.document = {
      path,
      width,
      height,
      bytesPerPixel: depth / 8,
      transparentIndex: header.byte(),
      composesGroups: (flags & HEADER_FLAG.composeGroups) !== 0,
      layers: [],
      frames: [],
      tilesets: new Map(),
      tags: [],
      slices: [],
    };
    for (let i = 0; i < frameCount; i++) this.#frame(file.part(file.dword() - 4), speed);
  }

  #frame(bytes: Cursor, speed: number): void {
    const { frames } = this.document;
    if (bytes.word() !== FRAME_MAGIC) bytes.damaged(`frame ${frames.length + 1} is damaged`);
    const oldCount = bytes.word();
    const palette = frames.at(-1)?.palette ?? new Uint32Array(PALETTE_SIZE);
    const frame: Frame = { milliseconds: bytes.word() || speed, cels: new Map(), palette };
    frames.push(frame);
    bytes.skip(2);
    for (let left = bytes.dword() || oldCount; left > 0; left--) {
      const chunk = bytes.part(bytes.dword() - 4);
      this.#chunk(chunk.word(), chunk, frame);
    }
  }

  /** Chunks that change no pixel, such as colour profiles and masks, are passed over. */
  #chunk(type: number, chunk: Cursor, frame: Frame): void {
    switch (type) {
      case CHUNK.oldPalette:
      case CHUNK.oldSixBitPalette:
      case CHUNK.palette:
        if (type === CHUNK.palette) {
          this.#hasNewPalette = true;
          frame.palette = readPalette(chunk, frame.palette.slice());
        } else if (!this.#hasNewPalette)
          frame.palette = readOldPalette(chunk, frame.palette.slice(), type === CHUNK.oldSixBitPalette);
        this.#owners = this.document.frames.length === 1 ? [this.document] : [];
        break;
      case CHUNK.layer:
        this.#owners = [this.#layer(chunk)];
        break;
      case CHUNK.cel:
        this.#owners = [this.#cel(chunk, frame)];
        break;
      case CHUNK.tags:
        this.#owners = this.#tags(chunk).reverse();
        break;
      case CHUNK.slice:
        this.#owners = [this.#slice(chunk)];
        break;
      case CHUNK.tileset:
        this.#tileset(chunk);
        this.#owners = [];
        break;
      case CHUNK.externalFiles:
        this.#externalFiles(chunk);
        break;
      case CHUNK.userData: {
        const owner = this.#owners.pop();
        const userData = owner && readUserData(chunk, this.#externalNames);
        if (userData) owner.userData = userData;
      }
    }
  }

  #layer(chunk: Cursor): Layer {
    const { layers, composesGroups } = this.document;
    const [flags, type, depth] = [chunk.word(), chunk.word(), chunk.word()];
    chunk.skip(4);
    const [blendMode, opacity] = [chunk.word(), chunk.byte()];
    chunk.skip(3);
    const parent = this.#groups[depth - 1];
    const name = (parent ? `${parent.name}/` : '') + chunk.string();
    const isGroup = type === LAYER_TYPE.group;
    const isBackground = (flags & LAYER_FLAG.background) !== 0;
    const blends = isGroup ? composesGroups : !isBackground;
    if (depth > MAX_GROUP_DEPTH) chunk.damaged(`its groups are nested more than ${MAX_GROUP_DEPTH} deep`);
    if (name.length > MAX_LAYER_NAME) chunk.damaged(`a layer's name has over ${MAX_LAYER_NAME} characters`);
    if (depth > this.#groups.length) chunk.damaged(`the layer "${name}" is in no group`);
    if (blends && blendMode >= BLEND_MODE_COUNT)
      chunk.damaged(`the layer "${name}" has an unknown blend mode`);
    this.#groups.length = depth;
    const layer = {
      index: layers.length,
      name,
      parent,
      isGroup,
      isBackground,
      visible: (flags & (LAYER_FLAG.visible | LAYER_FLAG.reference)) === 1 && parent?.visible !== false,
      blendMode: blends ? blendMode : 0,
      opacity: blends && this.#hasLayerOpacity ? opacity : 255,
      tileset: type === LAYER_TYPE.tilemap ? chunk.dword() : undefined,
    };
    layers.push(layer);
    if (isGroup) this.#groups.push(layer);
    return layer;
  }

  #cel(chunk: Cursor, frame: Frame): Cel {
    const { layers, frames } = this.document;
    const layer = layers[chunk.word()];
    if (!layer || layer.isGroup) return chunk.damaged('a cel is on no layer');
    const [x, y, opacity, type, zIndex] = [
      chunk.short(),
      chunk.short(),
      chunk.byte(),
      chunk.word(),
      chunk.short(),
    ];
    chunk.skip(5);
    const shared =
      type === CEL_TYPE.linked
        ? (frames[chunk.word()]?.cels.get(layer) ?? chunk.damaged('a linked cel leads nowhere'))
        : { image: this.#celImage(chunk, type) };
    const cel: Cel = { ...shared, x, y, opacity, zIndex };
    // Each link repeats the user data in the cooked sheet, where a byte costs far more than a pixel's.
    if (cel.userData) this.#spend(16 * JSON.stringify(cel.userData).length);
    frame.cels.set(layer, cel);
    return cel;
  }

  #celImage(chunk: Cursor, type: number): CelImage {
    const [width, height] = [chunk.word(), chunk.word()];
    const length = width * height * this.document.bytesPerPixel;
    if (type === CEL_TYPE.raw) return { width, height, data: chunk.bytes(length) };
    if (type === CEL_TYPE.compressed) return { width, height, data: this.#inflate(chunk, length) };
    if (type !== CEL_TYPE.tilemap) chunk.damaged(`a cel has the unknown type ${type}`);
    const bytes = chunk.word() / 8;
    if (![1, 2, 4].includes(bytes)) chunk.damaged(`a tilemap has ${bytes * 8} bits a tile`);
    const tiles = {
      bytes,
      id: chunk.dword(),
      flipX: chunk.dword(),
      flipY: chunk.dword(),
      flipDiagonal: chunk.dword(),
    };
    chunk.skip(10);
    return { width, height, tiles, data: this.#inflate(chunk, width * height * bytes) };
  }

  #tileset(chunk: Cursor): void {
    const [id, flags, count] = [chunk.dword(), chunk.dword(), chunk.dword()];
    const [width, height] = [chunk.word(), chunk.word()];
    if (width * height === 0) chunk.damaged('a tileset has no size');
    chunk.skip(16);
    chunk.string();
    if (flags & TILESET_FLAG.external) chunk.skip(8);
    const length = width * height * count * this.document.bytesPerPixel;
    const data = flags & TILESET_FLAG.embedded ? this.#inflate(chunk.part(chunk.dword()), length) : undefined;
    const zeroIsEmpty = (flags & TILESET_FLAG.zeroIsEmpty) !== 0;
    this.document.tilesets.set(id, { width, height, count, data, zeroIsEmpty });
  }

  #tags(chunk: Cursor): Annotated[] {
    const count = chunk.word();
    chunk.skip(8);
    return chunk.repeat(count, () => {
      const [from, to, way, repeat] = [chunk.word(), chunk.word(), chunk.byte(), chunk.word()];
      chunk.skip(10);
      const { tags } = this.document;
      tags.push({ name: chunk.string(), from, to, direction: DIRECTIONS[way] ?? 'forward', repeat });
      return tags.at(-1)!;
    });
  }

  #slice(chunk: Cursor): Annotated {
    const [count, flags] = [chunk.dword(), chunk.dword()];
    chunk.skip(4);
    const name = chunk.string();
    const keys = chunk.repeat(count, () => ({
      frame: chunk.dword(),
      ...chunk.point(),
      ...chunk.size(),
      ...(flags & 1 ? { center: { ...chunk.point(), ...chunk.size() } } : {}),
      ...(flags & 2 ? { pivot: chunk.point() } : {}),
    }));
    const { slices } = this.document;
    slices.push({ name, keys: keys.sort((a, b) => a.frame - b.frame) });
    return slices.at(-1)!;
  }

  #externalFiles(chunk: Cursor): void {
    const count = chunk.dword();
    chunk.skip(8);
    for (let i = 0; i < count; i++) {
      const id = chunk.dword();
      chunk.skip(8);
      this.#externalNames.set(id, chunk.string());
    }
  }

  #spend(length: number): void {
    if ((this.#unpackedBytes += length) > MAX_UNPACKED_BYTES) {
      const problem = `${this.document.path} unpacks to more than ${MAX_UNPACKED_BYTES >> 20} MiB.`;
      fail('image-too-large', problem, 'Merge layers, or split the file.');
    }
  }

  /** Unpacks the rest of a chunk, which must give exactly `length` bytes. */
  #inflate(chunk: Cursor, length: number): Uint8Array {
    this.#spend(length);
    if (length === 0) return new Uint8Array(0);
    let data: Uint8Array;
    try {
      const chunkSize = Math.min(Math.max(length + 1, 64), 1 << 20);
      data = inflateSync(chunk.bytes(chunk.left), { maxOutputLength: length, chunkSize });
    } catch (cause) {
      return chunk.damaged('its pixels are damaged', { cause });
    }
    return data.length === length ? data : chunk.damaged('its pixels are cut short');
  }
}

/** Entries past the 256th are dropped, as no pixel can name them. */
function readPalette(chunk: Cursor, palette: Uint32Array): Uint32Array {
  chunk.skip(4);
  const [first, last] = [chunk.dword(), chunk.dword()];
  chunk.skip(8);
  for (let index = first; index <= last && index < PALETTE_SIZE; index++) {
    const hasName = chunk.word() & 1;
    palette[index] = chunk.dword();
    if (hasName) chunk.string();
  }
  return palette;
}

function readOldPalette(chunk: Cursor, palette: Uint32Array, isSixBit: boolean): Uint32Array {
  const channel = (): number => {
    const value = chunk.byte();
    return isSixBit ? ((value << 2) | (value >> 4)) & 255 : value;
  };
  for (let packets = chunk.word(), index = 0; packets > 0; packets--) {
    index += chunk.byte();
    for (let left = chunk.byte() || PALETTE_SIZE; left > 0; left--)
      palette[index++] = channel() | (channel() << 8) | (channel() << 16) | (255 << 24);
  }
  return palette;
}
