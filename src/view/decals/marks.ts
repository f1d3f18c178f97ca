import type { AssetHandle } from '../../core/assets/index.ts';
import type { Log } from '../../core/log/index.ts';
import { clamp, Color, Vec3 } from '../../core/math/index.ts';
import { Decal } from '../../sim/appearance/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import { eachPlaced, PlacedBox, toClipOf } from '../effects/index.ts';
import type { MeshStage } from '../meshes/index.ts';
import type { DecalImages } from './images.ts';

/** As `Decals` in decals.wesl has them. Places are in floats. */
const MOST_DECALS = 128;
const GRID = 32;
const SLICE_SCALE_AT = 16;
const MASKS_AT = 20;
const RECORDS_AT = MASKS_AT + 3 * GRID * 4;
const RECORD_FLOATS = 24;
const LOOK_AT = 12;
const LAYERS_AT = 20;
/** Keeps the sign of `layers` where a decal has no image. The shader masks it off. */
const LAYERS_MARK = 1 << 20;
const DECAL_FLOATS = RECORDS_AT + MOST_DECALS * RECORD_FLOATS;

class Mark {
  readonly box = new PlacedBox();
  /** The part of its record that follows the rows. */
  readonly look = new Float32Array(RECORD_FLOATS - LOOK_AT);
  image: AssetHandle | null = null;
  normalMap: AssetHandle | null = null;
  frame = 0;
  order = 0;
  onSkins = false;
  /** How large it looks. */
  importance = 0;
  readonly index: number;

  constructor(index: number) {
    this.index = index;
  }
}

const linear = /* @__PURE__ */ Color.create();
const byImportance = (a: Mark, b: Mark): number => b.importance - a.importance;
const byOrder = (a: Mark, b: Mark): number => a.order - b.order || a.index - b.index;

/** The `Decal`s of a view's worlds, and the clusters of a viewpoint that each reaches. */
export class Marks {
  readonly floats: Float32Array = new Float32Array(DECAL_FLOATS);
  readonly #masks = new Uint32Array(this.floats.buffer, MASKS_AT * 4, RECORDS_AT - MASKS_AT);
  readonly #log: Log;
  /** The first `#count` are in use. */
  readonly #marks: Mark[] = [];
  readonly #inSight: Mark[] = [];
  #count = 0;

  constructor(log: Log) {
    this.#log = log;
  }

  read(stages: readonly MeshStage[]): void {
    this.#count = 0;
    eachPlaced(stages, Decal, (world, entity, matrix) => {
      const decal = world.get(entity, Decal);
      const mark = (this.#marks[this.#count] ??= new Mark(this.#count));
      const { r, g, b, a } = Color.toLinear(decal.color, linear);
      if (a <= 0 || !mark.box.set(matrix, decal.size)) return;
      const { look } = mark;
      look[0] = r;
      look[1] = g;
      look[2] = b;
      look[3] = Math.min(a, 1);
      look[4] = clamp(decal.paint, 0, 1);
      look[5] = clamp(decal.finish, 0, 1);
      look[6] = decal.roughness;
      look[7] = decal.metallic;
      look[9] = decal.normalScale;
      look[10] = decal.glow;
      // From π, even what faces straight away is past the fade.
      look[11] = decal.angle >= Math.PI ? -2 : Math.cos(decal.angle);
      mark.image = decal.image;
      mark.normalMap = decal.normalMap;
      mark.frame = decal.frame;
      mark.order = decal.order;
      mark.onSkins = decal.onSkins;
      if (look.every(Number.isFinite)) this.#count++;
      else this.#log.warnOnce('A Decal is left out. Give it finite fields.', { code: 'decal-invalid' });
    });
  }

  /** Fills `floats` with those that a viewpoint sees. Returns how many floats that took, or 0 if it sees none. */
  write(viewpoint: Viewpoint, images: DecalImages): number {
    const { floats } = this;
    const { view, eye } = viewpoint;
    const toClip = toClipOf(viewpoint);
    const seen = this.#inSight;
    seen.length = 0;
    for (let nth = 0; nth < this.#count; nth++) {
      const mark = this.#marks[nth]!;
      const { box } = mark;
      if (!box.look(viewpoint, toClip)) continue;
      mark.importance = Vec3.length(box.half) / (viewpoint.isOrthographic ? 1 : box.reach);
      seen.push(mark);
    }
    if (seen.length > MOST_DECALS) {
      const message = `Only the ${MOST_DECALS} decals that look largest are drawn. Despawn old ones.`;
      this.#log.warnOnce(message, { code: 'decal-limit' });
      seen.sort(byImportance).length = MOST_DECALS;
    }
    if (seen.length === 0) return 0;

    for (let column = 0; column < 4; column++) {
      floats[column] = toClip[column * 4]!;
      floats[4 + column] = toClip[column * 4 + 1]!;
      floats[8 + column] = toClip[column * 4 + 3]!;
      floats[12 + column] = -view[column * 4 + 2]!;
    }
    const deepest = seen.reduce((most, { box }) => Math.max(most, box.most.z), 1);
    // The last slice is left empty, for all that lies beyond.
    const sliceScale = (floats[SLICE_SCALE_AT] = (GRID - 1.5) / Math.log2(1 + deepest));
    this.#masks.fill(0);
    let count = 0;
    for (const mark of seen.sort(byOrder)) {
      const image = mark.image ? images.layerOf(mark.image, mark.frame, false) : 0;
      const normals = mark.normalMap ? images.layerOf(mark.normalMap, mark.frame, true) : 0;
      if (mark.image && image === 0) continue;
      const at = RECORDS_AT + count * RECORD_FLOATS;
      const { least, most } = mark.box;
      mark.box.writeRows(floats, at, eye);
      floats.set(mark.look, at + LOOK_AT);
      floats[at + LAYERS_AT] = (LAYERS_MARK + image * 1024 + normals) * (mark.onSkins ? -1 : 1);
      // Its edges fade over half a pixel outside the box, which a little slack takes in.
      this.#reach(count, 0, (least.x + 0.99) * (GRID / 2), (most.x + 1.01) * (GRID / 2));
      this.#reach(count, 1, (least.y + 0.99) * (GRID / 2), (most.y + 1.01) * (GRID / 2));
      this.#reach(count, 2, sliceOf(least.z, sliceScale) - 0.1, sliceOf(most.z, sliceScale) + 0.1);
      count++;
    }
    return count && RECORDS_AT + count * RECORD_FLOATS;
  }

  #reach(decal: number, axis: number, from: number, to: number): void {
    const last = clamp(to, 0, GRID - 1);
    for (let cell = Math.floor(clamp(from, 0, GRID - 1)); cell <= last; cell++)
      this.#masks[(axis * GRID + cell) * 4 + (decal >> 5)]! |= 1 << (decal & 31);
  }
}

function sliceOf(depth: number, scale: number): number {
  return Math.log2(1 + Math.max(depth, 0)) * scale;
}
