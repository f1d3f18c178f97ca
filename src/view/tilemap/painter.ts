import type { CompiledShader, Pipeline, RenderPass } from '../gpu/index.ts';
import {
  blendOf,
  FORMAT,
  type Batch,
  type Drawer,
  type Renderer,
  type SurfaceTools,
} from '../render/index.ts';
import type { Art } from './art.ts';
import type { Looks } from './looks.ts';
import { isLone, type Piece } from './pieces.ts';
import { NO_BOX, Places } from './places.ts';
import { QuadList } from './quad-list.ts';

const VERTICES_PER_QUAD = 6;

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
  #surfaces: SurfaceTools | undefined;

  constructor(renderer: Renderer, shader: CompiledShader, materials: Materials) {
    this.#renderer = renderer;
    this.#shader = shader;
    this.#materials = materials;
    this.#places = new Places(renderer, this);
  }

  get art(): Art {
    return this.#materials.art;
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
        if (places.runAt(instance) >= 0) continue;
        const list = isLone(places.pieceAt(instance).content!) ? this.#lone : places.listAt(instance);
        list.instance = instance;
        list.upload(device, layout, looks.table.texture!);
      }
    }
  }

  draw(pass: RenderPass, { first, count, kind: blend }: Batch, surfaces?: SurfaceTools): void {
    // Light that is added, and shade that is multiplied in, have no surface.
    if (surfaces && blend !== 0) return;
    const places = this.#places;
    this.#surfaces = surfaces;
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
      if (list.heights.length > 0) {
        instance = this.#drawMarked(pass, list, blend, instance, end);
        continue;
      }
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

  /** Draws as one the runs that nothing has come between. Returns the instance after their markers. */
  #drawMarked(pass: RenderPass, list: QuadList, blend: number, start: number, end: number): number {
    const places = this.#places;
    const { runs } = list;
    const first = places.runAt(start);
    if (first < 0) return start + 1;
    const page = runs[first * 2]!;
    let last = first;
    let instance = start + 1;
    for (; instance < end && places.areKin(start, instance); instance++) {
      const run = places.runAt(instance);
      if (run < 0) continue;
      if (run !== last + 1 || runs[run * 2] !== page) break;
      last = run;
    }
    this.#bind(pass, list, blend);
    this.#drawQuads(pass, page, first > 0 ? runs[first * 2 - 1]! : 0, runs[last * 2 + 1]!, list.instance);
    return instance;
  }

  #lonePageAt(instance: number): number {
    const content = this.#places.pieceAt(instance).content!;
    return isLone(content) ? content.look.page : -1;
  }

  #bind(pass: RenderPass, { entry, group }: QuadList, blend: number): void {
    const shader = this.#shader;
    const pipeline =
      this.#surfaces?.pipelineOf(entry, shader.groups[2]!) ??
      (this.#pipelines[entry][blend] ??= this.#renderer.device.createPipeline({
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
    const { art } = this;
    if (page !== this.#page) pass.setBindGroup(1, this.#surfaces?.groupOf(art, page) ?? art.groupOf(page));
    this.#page = page;
    pass.draw((end - first) * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD, instance);
  }
}
