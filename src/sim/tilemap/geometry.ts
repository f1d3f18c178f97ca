import { CHUNK_SIDE, type MapPoint } from '../../core/formats/index.ts';
import { Hasher } from '../../core/schema/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import {
  changedChunks,
  chunkColumn,
  chunkKey,
  chunkRow,
  keepEdits,
  NO_EDITS,
  type TileEdits,
} from './edits.ts';
import { Forms } from './forms.ts';
import type { TileGeometry, TileGeometryOptions, TileOutline, TilePatch } from './geometry-types.ts';
import type { LayerCells } from './layer-cells.ts';
import { isStraight, linked, type Path } from './paths.ts';
import { cellsOf, type LayerReference, type Reader } from './read.ts';
import { keysAround, trace, type Block, type Tracing } from './trace.ts';

/** A path, and its chunk. */
interface Found {
  readonly path: Path;
  readonly key: number;
}

interface Versions {
  readonly forms: Forms;
  /** The last that was asked for comes first. */
  readonly recent: Version[];
}

/** Enough for a few entities, or worlds, that show one layer with different edits. */
const MOST_VERSIONS = 8;

// What it holds follows from the asset and the edits alone, so it is no state.
const known = /* @__PURE__ */ new WeakMap<LayerCells, Versions[]>();

/** What is solid of a layer. The first call traces all of it, and later ones only what is near an edit. */
export function tileGeometry(
  tick: Reader,
  layer: LayerReference,
  options: TileGeometryOptions = {},
): TileGeometry {
  const cells = cellsOf(tick, layer);
  const edits = layer.edits ?? NO_EDITS;
  const all = known.get(cells) ?? known.set(cells, []).get(cells)!;
  let versions = all.find(({ forms }) => forms.isFor(options));
  if (!versions) all.push((versions = { forms: new Forms(cells, options), recent: [] }));
  const { forms, recent } = versions;
  const at = recent.findIndex((version) => !changedChunks(version.edits, edits));
  if (at !== 0) {
    const version =
      at > 0 ? recent.splice(at, 1)[0]! : new Version(cells, forms, keepEdits(edits), recent[0]);
    recent.length = Math.min(recent.unshift(version), MOST_VERSIONS);
  }
  return recent[0]!.geometry;
}

/** A layer's geometry under one set of edits. It shares all that it can with the one that it is made from. */
class Version {
  readonly edits: TileEdits;
  readonly geometry: TileGeometry;
  readonly #tracings: Map<number, Tracing>;
  /** For each chunk, the others whose tracings its patch was made from. */
  readonly #sources: Map<number, ReadonlySet<number>>;

  constructor(cells: LayerCells, forms: Forms, edits: TileEdits, earlier: Version | undefined) {
    this.edits = edits;
    this.#tracings = new Map(earlier && earlier.#tracings);
    this.#sources = new Map(earlier && earlier.#sources);
    const retraced = new Set(
      earlier ? keysNear(earlier.edits, edits, cells, forms) : cells.keys(forms.plane, edits),
    );
    this.#retrace(retraced, cells, forms);

    const stale = new Set(retraced);
    for (const [key, sources] of this.#sources) if (overlap(sources, retraced)) stale.add(key);
    const patches = new Map(earlier?.geometry.patches.map((patch) => [patch.key, patch]));
    let hasChanged = false;
    for (const key of stale) {
      const patch = this.#stitch(key);
      if (patch?.stamp === patches.get(key)?.stamp) continue;
      hasChanged = true;
      if (patch) patches.set(key, patch);
      else patches.delete(key);
    }
    this.geometry =
      earlier && !hasChanged
        ? earlier.geometry
        : { patches: [...patches.values()].sort((a, b) => a.key - b.key) };
  }

  #retrace(keys: ReadonlySet<number>, cells: LayerCells, forms: Forms): void {
    const blocks = new Map<number, Block | undefined>();
    const blockAt = (key: number): Block | undefined => {
      if (!blocks.has(key)) blocks.set(key, blockOf(cells.chunk(forms.plane, this.edits, key), forms));
      return blocks.get(key);
    };
    for (const key of keys) {
      if (blockAt(key)) this.#tracings.set(key, trace(cells.data.grid, key, keysAround(key).map(blockAt)));
      else this.#tracings.delete(key);
    }
  }

  #stitch(key: number): TilePatch | undefined {
    const tracing = this.#tracings.get(key);
    const sources = new Set<number>();
    this.#sources.set(key, sources);
    if (!tracing) return undefined;
    const outlines: TileOutline[] = [
      ...tracing.loops.map((loop) => ({ ...loop, closed: true, before: undefined, after: undefined })),
      ...tracing.open.flatMap((path) => this.#carryOn({ path, key }, sources) ?? []),
    ];
    const { solids } = tracing;
    if (outlines.length + solids.length === 0) return undefined;
    const bounds = Rect.fromPoints([...outlines, ...solids].flatMap(({ points }) => points));
    return { key, stamp: stampOf(outlines, solids), bounds, outlines, solids };
  }

  /** A straight edge that crosses chunks is given whole to the one in which it starts. */
  #carryOn(own: Found, sources: Set<number>): TileOutline | undefined {
    const points = [...own.path.points];
    let before = this.#linked(own, false, sources)?.path.points.at(-2);
    if (before && isStraight(before, points[0]!, points[1]!)) before = points.shift();
    if (points.length < 2) return undefined;
    let after: MapPoint | undefined;
    for (let last: Found | undefined = own; last && !after;) {
      const next = this.#linked(last, true, sources);
      const [, second, third] = next?.path.points ?? [];
      const goesOn = second && isStraight(last.path.points.at(-2)!, last.path.points.at(-1)!, second);
      if (goesOn) points[points.length - 1] = second;
      after = goesOn ? third : second;
      last = next;
    }
    return { points, oneWay: own.path.oneWay, closed: false, before, after };
  }

  #linked({ path, key }: Found, forwards: boolean, sources: Set<number>): Found | undefined {
    const around = keysAround(key);
    for (const source of around) sources.add(source);
    const keys = around.filter((one) => this.#tracings.has(one));
    const among = keys.map((one) => this.#tracings.get(one)!.ends);
    const other = linked(path, forwards, among);
    if (!other) return undefined;
    return {
      path: other,
      key: keys[among.findIndex((ends) => ends.near(other.points[0]!, true).includes(other))]!,
    };
  }
}

/** The chunks whose edges a change of edits can alter. */
function keysNear(before: TileEdits, now: TileEdits, cells: LayerCells, forms: Forms): number[] {
  return [...changedChunks(before, now)!].flatMap((key) => {
    const [was, is] = [cells.chunk(forms.plane, before, key), cells.chunk(forms.plane, now, key)];
    const [left, top] = [chunkColumn(key), chunkRow(key)];
    const keys = new Set<number>();
    for (let at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
      const [old, cell] = [was?.[at] ?? 0, is?.[at] ?? 0];
      if (old === cell || forms.of(old) === forms.of(cell)) continue;
      if (forms.overhangs) return keysAround(key);
      const [column, row] = [left + (at % CHUNK_SIDE), top + Math.floor(at / CHUNK_SIDE)];
      for (const x of [column - 1, column + 1]) for (const y of [row - 1, row + 1]) keys.add(chunkKey(x, y));
    }
    return [...keys];
  });
}

function overlap(a: ReadonlySet<number>, b: ReadonlySet<number>): boolean {
  for (const key of a) if (b.has(key)) return true;
  return false;
}

function blockOf(cells: Uint32Array | undefined, forms: Forms): Block | undefined {
  if (!cells) return undefined;
  const found: Block['forms'][number][] = [];
  let overhang = 0;
  for (let at = 0; at < cells.length; at++) {
    const form = at > 0 && cells[at] === cells[at - 1] ? found[at - 1] : forms.of(cells[at]!);
    if (form && form.overhang > overhang) overhang = form.overhang;
    found.push(form);
  }
  return { forms: found, overhang };
}

function stampOf(outlines: readonly TileOutline[], solids: readonly Path[]): string {
  const hasher = new Hasher();
  const add = (point: MapPoint | undefined): void => {
    hasher.number(point?.x ?? NaN);
    hasher.number(point?.y ?? NaN);
  };
  hasher.number(outlines.length);
  for (const { closed, before, after } of outlines) {
    hasher.number(Number(closed));
    add(before);
    add(after);
  }
  for (const { points, oneWay } of [...outlines, ...solids]) {
    hasher.number(oneWay ? -points.length : points.length);
    points.forEach(add);
  }
  return hasher.finish();
}
