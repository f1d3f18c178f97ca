import { DEVELOPMENT, USES_MODELS } from '#mode';
import { fail } from '../../core/errors/index.ts';
import type { ModelGeometry } from '../../core/formats/index.ts';
import { origins, type Device, type GpuBuffer } from '../gpu/index.ts';
import { Ranges, Table, TABLE_WIDTH } from '../render/index.ts';
import { IDLE_FRAMES, shrink } from './upkeep.ts';
import { layoutOf, type Layout } from './vertex-format.ts';

const LEAST_BYTES = 1 << 16;
/** A buffer that grows is filled again, so this bounds the pause. A larger mesh has a page to itself. */
const PAGE_BYTES = 1 << 25;
/** The largest buffer that WebGPU guarantees. */
const MOST_BYTES = 1 << 28;

/** A buffer that is shared out, and made again whenever it no longer suits what it holds. */
class Store extends Ranges {
  buffer: GpuBuffer | undefined;
  readonly cellBytes: number;
  readonly #usage: 'vertex' | 'index';
  #framesTooLarge = 0;

  constructor(usage: 'vertex' | 'index', cellBytes: number) {
    super();
    this.#usage = usage;
    this.cellBytes = cellBytes;
  }

  hasRoom(cells: number): boolean {
    return this.used === 0 || (this.used + cells) * this.cellBytes <= PAGE_BYTES;
  }

  /** Returns whether the buffer is new, and so empty. */
  fit(device: Device): boolean {
    if (this.end * this.cellBytes <= (this.buffer?.size ?? 0)) return false;
    this.release();
    const usage = this.#usage;
    this.buffer = device.createBuffer({ label: `mesh ${usage} pool`, usage, size: this.#suitableBytes() });
    return true;
  }

  /** Lets go of a buffer that has been too large for a while. */
  endFrame(): void {
    const isTooLarge = this.#suitableBytes() * 2 <= (this.buffer?.size ?? -1);
    this.#framesTooLarge = isTooLarge ? this.#framesTooLarge + 1 : 0;
    if (this.#framesTooLarge > IDLE_FRAMES) this.release();
  }

  release(): void {
    this.buffer?.destroy();
    this.buffer = undefined;
  }

  #suitableBytes(): number {
    const bytes = this.end * this.cellBytes;
    if (bytes > PAGE_BYTES) return bytes;
    return bytes && Math.max(LEAST_BYTES, 2 ** Math.ceil(Math.log2(bytes)));
  }
}

/** Geometries of one layout, which can be drawn in one call. */
export interface Page {
  readonly id: number;
  readonly layout: Layout;
  readonly vertices: Store;
  /** 32 bits each, and counted from the start of `vertices`, since WebGL2 has no base vertex. */
  readonly indices: Store;
  readonly pieces: Set<Piece>;
  readonly unsent: Set<Piece>;
}

/** A geometry's place in the pool. */
export interface Piece {
  readonly id: number;
  readonly geometry: ModelGeometry;
  readonly page: Page;
  readonly firstVertex: number;
  readonly firstIndex: number;
  readonly indexCount: number;
  /**
   * In `morphs`, a texel of its first vertex, targets, vertices and attributes, and then the deltas as they
   * were cooked.
   */
  readonly morphsAt: number;
  /** The first of its indices that wind the other way, or -1 until they are asked for. */
  reversedAt: number;
  users: number;
}

/** Keeps all geometry on one device. */
export class GeometryPool {
  readonly morphs: Table = new Table('morph targets');
  readonly #device: Device;
  readonly #morphRanges = new Ranges();
  #pages: Page[] = [];
  #nextId = 0;

  constructor(device: Device) {
    this.#device = device;
  }

  /** The caller is its one user. It throws, naming `owner`, if the device can't hold the geometry. */
  add(geometry: ModelGeometry, owner: string): Piece {
    const { vertexCount, indexCount, stride } = geometry;
    const morphTexels = morphTexelsOf(geometry);
    const mostTexels = this.#device.limits.textureSize * TABLE_WIDTH;
    if (Math.max(vertexCount * stride, indexCount * 8) > MOST_BYTES)
      fail('mesh-too-large', `A mesh of ${owner} is over 256 MiB.`, 'Split it.');
    if (USES_MODELS && this.#morphRanges.end + morphTexels > mostTexels)
      fail('mesh-too-large', `There is no room for the morph targets of ${owner}.`, 'Use fewer.');
    const page = this.#pageFor(geometry);
    const piece = {
      id: this.#nextId++,
      geometry,
      page,
      firstVertex: page.vertices.take(vertexCount),
      firstIndex: page.indices.take(indexCount),
      indexCount,
      morphsAt: morphTexels && this.#morphRanges.take(morphTexels),
      reversedAt: -1,
      users: 1,
    };
    page.pieces.add(piece);
    page.unsent.add(piece);
    if (USES_MODELS && morphTexels > 0) this.#writeMorphs(piece, morphTexels);
    return piece;
  }

  release(piece: Piece): void {
    if (--piece.users > 0) return;
    const { page, geometry, indexCount } = piece;
    page.pieces.delete(piece);
    page.unsent.delete(piece);
    page.vertices.give(piece.firstVertex, geometry.vertexCount);
    page.indices.give(piece.firstIndex, indexCount);
    if (piece.reversedAt >= 0) page.indices.give(piece.reversedAt, indexCount);
    if (!USES_MODELS || !geometry.morphs) return;
    this.#morphRanges.give(piece.morphsAt, morphTexelsOf(geometry));
    this.morphs.count = this.#morphRanges.end;
  }

  /** Returns how many bytes went. */
  upload(): number {
    const device = this.#device;
    let bytes = this.morphs.upload(device);
    for (const { vertices, indices, pieces, unsent } of this.#pages) {
      for (const piece of vertices.fit(device) ? pieces : unsent) {
        const { vertexCount, stride, vertices: data } = piece.geometry;
        device.writeBuffer(vertices.buffer!, piece.firstVertex * stride, data, 0, vertexCount * stride);
        bytes += vertexCount * stride;
      }
      for (const piece of indices.fit(device) ? pieces : unsent) bytes += sendIndices(device, piece);
      unsent.clear();
      if (DEVELOPMENT && vertices.buffer) origins.set(vertices.buffer, pieces);
      if (DEVELOPMENT && indices.buffer) origins.set(indices.buffer, pieces);
    }
    return bytes;
  }

  endFrame(): void {
    for (const { vertices, indices } of this.#pages) {
      vertices.endFrame();
      indices.endFrame();
    }
    this.#pages = this.#pages.filter(({ pieces, vertices, indices }) => {
      return pieces.size > 0 || vertices.buffer || indices.buffer;
    });
    shrink(this.morphs);
  }

  destroy(): void {
    for (const { vertices, indices } of this.#pages) for (const store of [vertices, indices]) store.release();
    this.morphs.release();
  }

  #pageFor(geometry: ModelGeometry): Page {
    const layout = layoutOf(geometry);
    const fits = (page: Page): boolean =>
      page.layout.key === layout.key &&
      page.vertices.hasRoom(geometry.vertexCount) &&
      page.indices.hasRoom(geometry.indexCount);
    const found = this.#pages.find(fits);
    if (found) return found;
    const page = {
      id: this.#nextId++,
      layout,
      vertices: new Store('vertex', geometry.stride),
      indices: new Store('index', 4),
      pieces: new Set<Piece>(),
      unsent: new Set<Piece>(),
    };
    this.#pages.push(page);
    return page;
  }

  #writeMorphs({ geometry, morphsAt, firstVertex }: Piece, texels: number): void {
    const table = this.morphs;
    const { vertexCount } = geometry;
    const { attributes, deltas } = geometry.morphs!;
    const targets = (texels - 1) / vertexCount / attributes.length;
    table.reserve(this.#morphRanges.end - table.count);
    table.count = this.#morphRanges.end;
    table.ints.set([firstVertex, targets, vertexCount, attributes.length], morphsAt * 4);
    table.floats.set(deltas, morphsAt * 4 + 4);
    table.touch(morphsAt, morphsAt + texels);
  }
}

/**
 * The first of a piece's indices with the opposite winding, good after the next upload. Mirrored meshes and back
 * faces are drawn from these, so that they need no pipelines of their own.
 */
export function reversedIndices(piece: Piece): number {
  const { page } = piece;
  if (page.layout.topology !== 'triangle-list') return piece.firstIndex;
  if (piece.reversedAt < 0) {
    piece.reversedAt = page.indices.take(piece.indexCount);
    page.unsent.add(piece);
  }
  return piece.reversedAt;
}

function morphTexelsOf({ morphs }: ModelGeometry): number {
  return morphs ? 1 + morphs.deltas.length / 4 : 0;
}

function sendIndices(device: Device, piece: Piece): number {
  const { geometry, page, firstVertex, indexCount, reversedAt } = piece;
  const { indices } = geometry;
  const rebased = new Uint32Array(indexCount);
  for (let i = 0; i < indexCount; i++) rebased[i] = indices[i]! + firstVertex;
  device.writeBuffer(page.indices.buffer!, piece.firstIndex * 4, rebased);
  if (reversedAt < 0) return rebased.byteLength;
  for (let i = 0; i < indexCount; i += 3) {
    rebased[i + 1] = indices[i + 2]! + firstVertex;
    rebased[i + 2] = indices[i + 1]! + firstVertex;
  }
  device.writeBuffer(page.indices.buffer!, reversedAt * 4, rebased);
  return rebased.byteLength * 2;
}
