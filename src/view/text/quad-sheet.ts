import type {
  BindGroup,
  CompiledShader,
  Device,
  Pipeline,
  RenderPass,
  Sampler,
  Texture,
} from '../gpu/index.ts';
import { grown, Table } from '../render/index.ts';
import type { Label } from './labels.ts';
import { TEXELS_PER_QUAD } from './quads.ts';
import type { Typesetter } from './typesetter.ts';

/** With the longest text and all its effects on top, it fits the smallest texture that a device may have. */
const MOST_TEXELS = 400_000 * TEXELS_PER_QUAD;
const VERTICES_PER_TEXEL = 6 / TEXELS_PER_QUAD;
/** A label's stamp, its tag, its tint, and its first and last texels. */
const NOTE = 5;

/** The quads of a row of labels, on the GPU. Those that stand where they stood last time are not written again. */
export class QuadSheet {
  readonly table = new Table('text');
  /** By a key of the owner's. */
  readonly pipelines = new Map<number | string, Pipeline>();
  readonly #typesetter: Typesetter;
  readonly #options = { x: 0, y: 0, tag: 0, tint: -1, pixel: 0 };
  #notes: Int32Array = new Int32Array(0);
  #noted = 0;
  #good = 0;
  #epoch = 0;
  #sampler: Sampler | undefined;
  #group: BindGroup | undefined;
  #bound: readonly (Texture | undefined)[] = [];

  constructor(typesetter: Typesetter) {
    this.#typesetter = typesetter;
  }

  restart(): void {
    const { epoch } = this.#typesetter.atlas;
    this.#good = epoch === this.#epoch ? this.#noted : 0;
    this.#epoch = epoch;
    this.#noted = this.table.count = 0;
  }

  add(label: Label, tag: number, tint: number): void {
    const { table } = this;
    const at = this.#noted;
    const notes = (this.#notes = grown(this.#notes, (this.#noted += NOTE)));
    const isSame = notes[at] === label.stamp && notes[at + 1] === tag && notes[at + 2] === tint;
    if (at < this.#good && isSame && notes[at + 3] === table.count) {
      table.count = notes[at + 4]!;
      return;
    }
    if (table.count > MOST_TEXELS) {
      this.#typesetter.warn(
        'text-too-much',
        'Only about 400,000 glyphs are drawn in a frame. Hide some text.',
      );
      this.#noted = this.#good = at;
      return;
    }
    const options = this.#options;
    options.x = label.left;
    options.y = label.top;
    notes[at] = label.stamp;
    notes[at + 1] = options.tag = tag;
    notes[at + 2] = options.tint = tint;
    notes[at + 3] = table.count;
    this.#typesetter.writeQuads(label.layout, table, options);
    notes[at + 4] = table.count;
  }

  /** The shader's last group holds `quads`, `atlas`, `reader`, and perhaps `anchors`. */
  upload(device: Device, shader: CompiledShader, anchors?: Texture): void {
    const { table } = this;
    table.upload(device);
    const atlas = this.#typesetter.atlas.upload(device);
    const quads = table.texture;
    if (this.#bound[0] === atlas && this.#bound[1] === quads && this.#bound[2] === anchors) return;
    this.#bound = [atlas, quads, anchors];
    const reader = (this.#sampler ??= device.createSampler({ magFilter: 'linear', minFilter: 'linear' }));
    this.#group?.destroy();
    const resources = { quads, atlas, reader, anchors };
    this.#group = device.createBindGroup({ label: 'text', layout: shader.groups.at(-1)!, resources });
  }

  /** Draws the quads between two texels. */
  draw(pass: RenderPass, pipeline: Pipeline, groupIndex: number, first: number, end: number): void {
    pass.setPipeline(pipeline);
    pass.setBindGroup(groupIndex, this.#group!);
    pass.draw((end - first) * VERTICES_PER_TEXEL, 1, first * VERTICES_PER_TEXEL);
  }

  /** Frees its GPU objects. The next upload makes them again. */
  release(): void {
    for (const object of [this.#group, this.#sampler, ...this.pipelines.values()]) object?.destroy();
    this.pipelines.clear();
    this.table.release();
    this.#group = this.#sampler = undefined;
    this.#bound = [];
  }
}
