import { USES_AREA_LIGHTS, USES_LAMPS } from '#mode';
import type { Log } from '../../core/log/index.ts';
import { clamp, Vec3 } from '../../core/math/index.ts';
import type { Light } from './light.ts';
import { MOST_DIRECTIONAL } from './sources.ts';
import { put, type ViewVolume } from './volumes.ts';

/** In one view. */
export const MOST_LAMPS = 256;
/** Clusters along each axis. This, and the records below, are as in lights.wesl. */
const GRID = 64;
const LAMP_FLOATS = 12;
const WORD_INTS = GRID * 4;
const AXES = [0, 1, 2] as const;
const [COLUMNS, ROWS, SLICES] = AXES;
/** In cells. It covers the shader's rounding. */
const SLACK = 0.01;

const place = /* @__PURE__ */ Vec3.create();

/**
 * Finds the lamps that reach each cell of a grid through a view. A lamp takes a box of cells, so a
 * cluster's lamps are those common to its column, row and slice, and only those three bit masks are kept.
 */
export class Clusters {
  /** Those in sight. */
  readonly lamps: Light[] = [];
  readonly records: Float32Array = new Float32Array((MOST_LAMPS + MOST_DIRECTIONAL) * LAMP_FLOATS);
  readonly masks: Int32Array = new Int32Array(Math.ceil((MOST_LAMPS + MOST_DIRECTIONAL) / 32) * WORD_INTS);
  /** How much of each array is in use. */
  recordsLength = 0;
  masksLength = 0;
  words = 0;
  /** The slice at a depth is log2(1 + (depth − start) × density) × scale. */
  sliceStart = 0;
  sliceDensity = 0;
  sliceScale = 0;
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  cull(all: readonly Light[], view: ViewVolume): void {
    if (!USES_LAMPS) return;
    const { lamps } = this;
    lamps.length = 0;
    for (const lamp of all) {
      if (!(lamp.brightness > 0 && view.sees(lamp.bounds))) continue;
      // About how much of the picture it lights well: its brightness or its range sets the limit.
      const area = 1 / (1 / lamp.brightness + 1 / lamp.range ** 2);
      lamp.importance = area / (view.shrinkingAt(lamp.position) ** 2 + 1e-6);
      lamp.shadow = 0;
      lamps.push(lamp);
    }
    let taken = recordsOf(lamps);
    if (taken <= MOST_LAMPS) return;
    this.#log.warnOnce(
      `Only ${MOST_LAMPS} of the lamps in sight shine. Use fewer, or shorten their ranges.`,
      {
        code: 'lights-lamp-limit',
        count: lamps.length,
      },
    );
    lamps.sort(byImportance);
    while (taken > MOST_LAMPS) taken -= lamps.pop()!.panel ? 2 : 1;
  }

  /** Fills the arrays with what `cull` found, and with directional lights that reach every cluster. */
  bin(fills: readonly Light[], view: ViewVolume): void {
    const { lamps, masks } = this;
    const count = recordsOf(lamps) + fills.length;
    this.words = Math.ceil(count / 32);
    this.recordsLength = count * LAMP_FLOATS;
    this.masksLength = this.words * WORD_INTS;
    if (count === 0) return;
    masks.fill(0, 0, this.masksLength);
    if (USES_LAMPS) this.#fitSlices(view);
    for (let nth = 0, index = 0; index < count; nth++, index++) {
      const isLamp = USES_LAMPS && nth < lamps.length;
      const light = isLamp ? lamps[nth]! : fills[nth - lamps.length]!;
      if (USES_LAMPS && isLamp) this.#markSphere(index, light.bounds, view);
      else for (const axis of AXES) this.#mark(index, axis, 0, GRID);
      this.#record(index * LAMP_FLOATS, light, isLamp, view.eye);
      if (USES_AREA_LIGHTS && light.panel) light.panel.record(this.records, ++index * LAMP_FLOATS);
    }
    // Each span was marked at its two ends alone.
    for (let word = 0; word < this.masksLength; word += WORD_INTS)
      for (let at = word + 4; at < word + WORD_INTS; at++) masks[at]! ^= masks[at - 4]!;
  }

  /** Slices run from the first lamp to the last, and start finer than the smallest. */
  #fitSlices(view: ViewVolume): void {
    let start = Infinity;
    let end = -Infinity;
    let smallest = Infinity;
    for (const { bounds } of this.lamps) {
      const { radius } = bounds;
      if (radius === Infinity) continue;
      const depth = view.locate(bounds, place).z;
      start = Math.min(start, depth - radius);
      end = Math.max(end, depth + radius);
      smallest = Math.min(smallest, radius);
    }
    start = Math.max(start, Math.min(view.near, 0));
    const length = end > start ? end - start : 1;
    this.sliceStart = end > start ? start : 0;
    this.sliceDensity = 1 / clamp(smallest, length * 1e-6, length);
    // The last slice is left for what lies beyond.
    this.sliceScale = (GRID - 1.5) / Math.log2(1 + length * this.sliceDensity);
  }

  #markSphere(index: number, bounds: Light['bounds'], view: ViewVolume): void {
    const { radius } = bounds;
    const { x, y, z } = view.locate(bounds, place);
    this.#markTiles(index, COLUMNS, x, z, radius, view.halfWidth, view.isOrthographic);
    this.#markTiles(index, ROWS, y, z, radius, view.halfHeight, view.isOrthographic);
    this.#mark(index, SLICES, this.#sliceAt(z - radius), this.#sliceAt(z + radius));
  }

  #sliceAt(depth: number): number {
    return Math.log2(1 + Math.max(depth - this.sliceStart, 0) * this.sliceDensity) * this.sliceScale;
  }

  #markTiles(
    index: number,
    axis: number,
    side: number,
    depth: number,
    radius: number,
    half: number,
    isOrthographic: boolean,
  ): void {
    let low = side - radius;
    let high = side + radius;
    if (!isOrthographic) {
      // Between the slopes of the two tangents from the eye.
      const sine = radius / Math.sqrt(side * side + depth * depth);
      const spread = sine < 1 ? Math.asin(sine) : Infinity;
      const bearing = Math.atan2(side, depth);
      low = Math.tan(clamp(bearing - spread, -Math.PI / 2, Math.PI / 2));
      high = Math.tan(clamp(bearing + spread, -Math.PI / 2, Math.PI / 2));
    }
    this.#mark(index, axis, ((low / half + 1) * GRID) / 2, ((high / half + 1) * GRID) / 2);
  }

  #mark(index: number, axis: number, from: number, to: number): void {
    const base = (index >> 5) * WORD_INTS + axis;
    const first = Math.floor(clamp(from - SLACK, 0, GRID - 1));
    const end = Math.floor(clamp(to + SLACK, 0, GRID - 1)) + 1;
    this.masks[base + first * 4]! ^= 1 << index;
    if (end < GRID) this.masks[base + end * 4]! ^= 1 << index;
  }

  #record(at: number, light: Light, isLamp: boolean, eye: Readonly<Vec3>): void {
    const { records } = this;
    const { direction, innerAngle, outerAngle } = light;
    const isSpot = isLamp && outerAngle < Math.PI;
    const edge = Math.cos(outerAngle);
    // However narrow the cone, its axis gets all of the light.
    const sharpness = isSpot ? 1 / Math.max(Math.cos(innerAngle) - edge, Math.min(1e-3, 1 - edge), 1e-7) : 0;
    if (isLamp) put(records, at, Vec3.subtract(light.position, eye, place), 1 / light.range ** 2);
    else put(records, at, direction, -1);
    put(records, at + 4, light.color, isLamp ? light.shadow : 0);
    put(records, at + 8, Vec3.scale(direction, sharpness, place), isSpot ? -edge * sharpness : 1);
  }
}

/** An area light takes a second record, which is in no cluster. */
function recordsOf(lamps: readonly Light[]): number {
  return USES_AREA_LIGHTS ? lamps.reduce((sum, { panel }) => sum + (panel ? 2 : 1), 0) : lamps.length;
}

export function byImportance(a: Light, b: Light): number {
  return b.importance - a.importance;
}
