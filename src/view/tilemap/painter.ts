import { Mat2d } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import type { Projection, Shot } from '../cameras/index.ts';
import type { CompiledShader, Pipeline, RenderPass } from '../gpu/index.ts';
import {
  blendOf,
  colorOf,
  FORMAT,
  Guest,
  packColor,
  type Batch,
  type Drawer,
  type Renderer,
  type Stage,
  type Standing,
} from '../render/index.ts';
import type { Art } from './art.ts';
import type { Looks } from './looks.ts';
import { isLone, type Piece } from './pieces.ts';
import { QuadList } from './quad-list.ts';

const VERTICES_PER_QUAD = 6;
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };

// Scratch, good within one call.
const pose = /* @__PURE__ */ Mat2d.create();
const inverse = /* @__PURE__ */ Mat2d.create();
const sight = /* @__PURE__ */ Rect.create();
const point = { x: 0, y: 0 };
const matrix = /* @__PURE__ */ new Float64Array(6);

/** Gives each piece of a map one instance for each camera, placed with its parallax. */
class Places extends Guest {
  /** By the index of an instance's detail, which sorting doesn't change. */
  readonly lists: QuadList[] = [];
  frame = 0;
  readonly #renderer: Renderer;
  /** By style. */
  readonly #pieces: (Piece | undefined)[] = [];
  #projection: Projection | undefined;
  #bounds: Rect = NO_BOX;

  constructor(renderer: Renderer, drawer: Drawer) {
    super(renderer, drawer);
    this.#renderer = renderer;
  }

  pieceAt(instance: number): Piece {
    return this.#pieces[this.styleAt(instance)]!;
  }

  listAt(instance: number): QuadList {
    return this.lists[this.#renderer.instances.table.ints[instance * 4 + 2]!]!;
  }

  forget({ style }: Piece): void {
    this.#pieces[style] = undefined;
  }

  protected override place(style: number, entity: number, standing: Standing): void {
    const piece = (this.#pieces[style] = standing as Piece);
    piece.style = style;
    // With no entity, a pointer passes through it.
    super.place(style, isLone(piece.content!) ? entity : 0, piece);
    this.#paint(piece, piece.tint);
  }

  protected override add(stage: Stage, slot: number, style: number, shot: Shot): void {
    const { instances, wardrobe } = this.#renderer;
    const { projection } = shot;
    const piece = this.#pieces[style]!;
    const content = piece.content!;
    const override = stage.overrides.size > 0 ? stage.overrides.get(slot)?.tint : undefined;
    const tint = override ? packColor(colorOf(override)) : piece.tint;
    if (wardrobe.styles.table.ints[style * 8 + 6] !== tint) this.#paint(piece, tint);

    const { matrices: m } = stage.placements;
    const at = slot * 6;
    Mat2d.set(pose, m[at]!, m[at + 1]!, m[at + 2]!, m[at + 3]!, m[at + 4]!, m[at + 5]!);
    applyParallax(piece, projection);
    if (isLone(content)) {
      moveTo(content.foot);
      snapAt(content.box, projection);
    } else {
      snapAt(NO_BOX, projection);
      if (projection !== this.#projection) this.#bounds = (this.#projection = projection).bounds();
      if (!Mat2d.invert(pose, inverse)) return;
      Rect.transform(this.#bounds, inverse, sight);
      if (!Number.isFinite(sight.x + sight.y + sight.width + sight.height)) return;
      const list = content.listFor(sight, this.frame);
      if (list.runs.length === 0) return;
      moveTo(list.origin);
      this.lists[instances.details.count] = list;
    }
    matrix[0] = pose.a;
    matrix[1] = pose.b;
    matrix[2] = pose.c;
    matrix[3] = pose.d;
    matrix[4] = pose.tx;
    matrix[5] = pose.ty;
    stage.add(slot, style, false, shot, instances, matrix, 0);
  }

  #paint({ style, content }: Piece, tint: number): void {
    this.#renderer.wardrobe.styles.setPaint(style, isLone(content!) ? content.look.at : 0, 0, tint, 0);
  }
}

function applyParallax(
  { parallax, parallaxOrigin: origin, parallaxScales }: Piece,
  { eye, stepsPerUnit }: Projection,
): void {
  if (parallaxScales) {
    const scale = parallax.x;
    Mat2d.multiply(
      Mat2d.set(inverse, scale, 0, 0, scale, (1 - scale) * origin.x, (1 - scale) * origin.y),
      pose,
      pose,
    );
  }
  pose.tx += (1 - parallax.x) * (eye.x / stepsPerUnit - origin.x);
  pose.ty += (1 - parallax.y) * (eye.y / stepsPerUnit - origin.y);
}

function moveTo(local: Readonly<typeof point>): void {
  Mat2d.transformPoint(pose, local, point);
  pose.tx = point.x;
  pose.ty = point.y;
}

/** Moves the pose so that a point of its own is rounded as a sprite's position is. */
function snapAt(local: Readonly<typeof point>, projection: Projection): void {
  const { stepsPerUnit } = projection;
  const { x, y } = Mat2d.transformPoint(pose, local, point);
  pose.tx += projection.snapped(Math.round(x * stepsPerUnit)) / stepsPerUnit - x;
  pose.ty += projection.snapped(Math.round(y * stepsPerUnit)) / stepsPerUnit - y;
}

/** What the painter draws with. It is replaced when an image, a map or the device changes. */
export interface Materials {
  readonly art: Art;
  readonly looks: Looks;
}

/** Draws the pieces of maps among the sprites. */
export class MapPainter implements Drawer {
  readonly #renderer: Renderer;
  readonly #shader: CompiledShader;
  readonly #materials: Materials;
  readonly #places: Places;
  /** Tile objects have no quads, but their looks are bound through it. */
  #lone = new QuadList('lone');
  readonly #pipelines: Record<QuadList['entry'], (Pipeline | undefined)[]> = {
    tile: [],
    picture: [],
    lone: [],
  };
  /** What the batch that is being drawn has bound. */
  #pipeline: Pipeline | undefined;
  #page = -1;

  constructor(renderer: Renderer, shader: CompiledShader, materials: Materials) {
    this.#renderer = renderer;
    this.#shader = shader;
    this.#materials = materials;
    this.#places = new Places(renderer, this);
  }

  show(stage: number, slot: number, piece: Piece): void {
    const content = piece.content!;
    if (isLone(content)) this.#places.show(stage, slot, piece, content.box);
    else this.#places.show(stage, slot, piece, NO_BOX, Infinity);
  }

  hide(stage: number, slot: number, piece: Piece): void {
    this.#places.hide(stage, slot);
    this.#places.forget(piece);
  }

  prepare(batches: readonly Batch[]): void {
    const places = this.#places;
    places.frame++;
    if (batches.length === 0) return;
    const { device } = this.#renderer;
    const { art, looks } = this.#materials;
    const layout = this.#shader.groups[2]!;
    art.upload();
    looks.table.upload(device);
    for (const { first, count } of batches) {
      for (let instance = first; instance < first + count; instance++) {
        const list = isLone(places.pieceAt(instance).content!) ? this.#lone : places.listAt(instance);
        list.upload(device, layout, looks.table.texture!);
      }
    }
  }

  draw(pass: RenderPass, { first, count, kind: blend }: Batch): void {
    const places = this.#places;
    this.#pipeline = undefined;
    this.#page = -1;
    for (let instance = first, end = first + count; instance < end;) {
      const content = places.pieceAt(instance).content!;
      if (isLone(content)) {
        const start = instance;
        const { page } = content.look;
        while (++instance < end && this.#lonePageAt(instance) === page);
        this.#bind(pass, this.#lone, blend);
        this.#drawQuads(pass, page, start, instance, 0);
        continue;
      }
      const list = places.listAt(instance);
      const { runs } = list;
      this.#bind(pass, list, blend);
      for (let run = 0; run < runs.length; run += 2)
        this.#drawQuads(pass, runs[run]!, run > 0 ? runs[run - 1]! : 0, runs[run + 1]!, instance);
      instance++;
    }
  }

  release(): void {
    for (const made of Object.values(this.#pipelines))
      for (const pipeline of made.splice(0)) pipeline?.destroy();
    this.#lone.release();
    this.#lone = new QuadList('lone');
  }

  #lonePageAt(instance: number): number {
    const content = this.#places.pieceAt(instance).content!;
    return isLone(content) ? content.look.page : -1;
  }

  #bind(pass: RenderPass, { entry, group }: QuadList, blend: number): void {
    const shader = this.#shader;
    const pipeline = (this.#pipelines[entry][blend] ??= this.#renderer.device.createPipeline({
      label: 'map',
      shader,
      vertexEntry: entry,
      groups: [this.#places.layout, shader.groups[1]!, shader.groups[2]!],
      colorFormats: [FORMAT],
      blend: blendOf(blend),
    }));
    if (pipeline !== this.#pipeline) pass.setPipeline((this.#pipeline = pipeline));
    pass.setBindGroup(2, group!);
  }

  #drawQuads(pass: RenderPass, page: number, first: number, end: number, instance: number): void {
    if (page !== this.#page) pass.setBindGroup(1, this.#materials.art.groupOf((this.#page = page)));
    pass.draw((end - first) * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD, instance);
  }
}
