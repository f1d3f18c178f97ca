import { Mat4, Vec4 } from '../../core/math/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { SolidSide } from '../features/index.ts';
import type { CompiledShader, Pipeline, RenderPass } from '../gpu/index.ts';
import type { SceneGuest } from '../meshes/index.ts';
import { blendOf, packColor, Table, type Renderer } from '../render/index.ts';
import type { SceneFormats } from '../shading/index.ts';
import type { Label, LabelPainter } from './labels.ts';
import { QuadSheet } from './quad-sheet.ts';
import type { Typesetter } from './typesetter.ts';

interface Sign {
  readonly label: Label;
  /** Its origin and its two axes, in the clip space of the viewpoint last prepared. */
  readonly clip: readonly [Vec4, Vec4, Vec4];
  depth: number;
  tint: number;
}

const matrix = /* @__PURE__ */ Mat4.create();

/** Draws labels in space, unlit and from the farthest, against the depth of the meshes. */
export class SolidPainter implements LabelPainter, SceneGuest {
  readonly #sheet: QuadSheet;
  readonly #anchors = new Table('text anchors');
  readonly #renderer: Renderer;
  readonly #solids: SolidSide;
  readonly #shader: CompiledShader;
  /** By stage, then slot. */
  readonly #signs = [new Map<number, Sign>(), new Map<number, Sign>()];
  readonly #seen: Sign[] = [];
  readonly #draws: { pipeline: Pipeline; first: number; end: number }[] = [];

  constructor(renderer: Renderer, solids: SolidSide, typesetter: Typesetter, shader: CompiledShader) {
    this.#sheet = new QuadSheet(typesetter);
    this.#renderer = renderer;
    this.#solids = solids;
    this.#shader = shader;
    solids.guests.push(this);
  }

  show(stage: number, slot: number, label: Label): void {
    const signs = this.#signs[stage]!;
    if (signs.get(slot)?.label !== label)
      signs.set(slot, { label, clip: [Vec4.create(), Vec4.create(), Vec4.create()], depth: 0, tint: -1 });
  }

  hide(stage: number, slot: number): void {
    this.#signs[stage]!.delete(slot);
  }

  prepare(viewpoint: Viewpoint, formats: SceneFormats): void {
    const [sheet, anchors, seen, draws] = [this.#sheet, this.#anchors, this.#seen, this.#draws];
    seen.length = draws.length = anchors.count = 0;
    this.#solids.stages.forEach((stage, index) => {
      for (const [slot, sign] of this.#signs[index]!) {
        const entity = stage.world.entityAt(slot);
        const override = stage.overrideOf(entity);
        if (override?.visible === false) continue;
        sign.tint = override?.tint ? packColor(override.tint) : -1;
        if (project(sign, stage.places.matrixOf(entity, matrix), viewpoint)) seen.push(sign);
      }
    });
    sheet.restart();
    anchors.reserve(seen.length * 3);
    let kind = -1;
    for (const { label, clip, tint } of seen.sort(inOrder)) {
      const first = sheet.table.count;
      sheet.add(label, anchors.count, tint);
      for (const { x, y, z, w } of clip) {
        const at = anchors.count++ * 4;
        anchors.floats[at] = x;
        anchors.floats[at + 1] = y;
        anchors.floats[at + 2] = z;
        anchors.floats[at + 3] = w;
      }
      if (sheet.table.count === first) continue;
      if (label.kind !== kind)
        draws.push({ pipeline: this.#pipeline((kind = label.kind), formats), first, end: 0 });
      draws.at(-1)!.end = sheet.table.count;
    }
    if (draws.length === 0) return;
    const { device } = this.#renderer;
    anchors.touch(0, anchors.count);
    anchors.upload(device);
    sheet.upload(device, this.#shader, anchors.texture);
  }

  draw(pass: RenderPass): number {
    for (const { pipeline, first, end } of this.#draws) this.#sheet.draw(pass, pipeline, 0, first, end);
    return this.#draws.length;
  }

  release(): void {
    this.#sheet.release();
    this.#anchors.release();
  }

  #pipeline(blend: number, { color, depth, sampleCount }: SceneFormats): Pipeline {
    const { pipelines } = this.#sheet;
    const key = `${blend} ${color} ${depth} ${sampleCount}`;
    let pipeline = pipelines.get(key);
    if (!pipeline) {
      pipeline = this.#renderer.device.createPipeline({
        label: 'text in space',
        shader: this.#shader,
        colorFormats: [color],
        depthFormat: depth,
        sampleCount,
        blend: blendOf(blend),
        // The bias lets a sign lie on its wall.
        depth: { compare: 'greater-equal', write: false, bias: 16, biasSlopeScale: 1 },
      });
      pipelines.set(key, pipeline);
    }
    return pipeline;
  }
}

function inOrder(a: Sign, b: Sign): number {
  return a.label.layer - b.label.layer || a.depth - b.depth;
}

/** Returns whether it may be in sight. */
function project(sign: Sign, world: Mat4, { eye, view, projection }: Viewpoint): boolean {
  const { label, clip } = sign;
  const [origin, across, up] = clip;
  Vec4.set(origin, world[12]! - eye.x, world[13]! - eye.y, world[14]! - eye.z, 1);
  Vec4.set(across, world[0]!, world[1]!, world[2]!, 0);
  Vec4.set(up, world[4]!, world[5]!, world[6]!, 0);
  for (const vector of clip) Mat4.transformVec4(view, vector, vector);
  sign.depth = origin.z;
  if (label.billboard) {
    Vec4.set(across, Math.hypot(across.x, across.y, across.z), 0, 0, 0);
    Vec4.set(up, 0, Math.hypot(up.x, up.y, up.z), 0, 0);
  }
  for (const vector of clip) Mat4.transformVec4(projection, vector, vector);
  const { box, overhang } = label;
  const wide = Math.max(-box.x, box.x + box.width) + overhang;
  const tall = Math.max(-box.y, box.y + box.height) + overhang;
  for (let side = 0; side < 4; side++) {
    const reach = Math.abs(inward(across, side)) * wide + Math.abs(inward(up, side)) * tall;
    if (!(inward(origin, side) + reach > 0)) return false;
  }
  return true;
}

/** How far inside one of the four sides of clip space. */
function inward({ x, y, w }: Vec4, side: number): number {
  return w + (side & 1 ? 1 : -1) * (side & 2 ? x : y);
}
