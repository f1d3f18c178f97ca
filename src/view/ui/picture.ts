import type { AssetHandle } from '../../core/assets/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { Size } from '../cameras/index.ts';
import type { BindGroup, CompiledShader, Pipeline, Texture } from '../gpu/index.ts';
import { blendOf, FORMAT, Table, type Renderer, type Sheet } from '../render/index.ts';
import type { TextLayout, Typesetter } from '../text/index.ts';

/** As in ui.wesl. */
const GLYPHS = 0;
const BOX = 1;
const MARK = 2;
const IMAGE = 3;
/** As many as the sprites' bind group has. */
const IMAGES_PER_DRAW = 8;
const VERTICES_PER_QUAD = 6;

type Measures = readonly [number, number, number, number];

interface Run {
  /** In quads. */
  readonly first: number;
  readonly sheets: number[];
}

/**
 * All the layers as one list of quads, in canvas pixels. A quad is two texels: its rectangle, then two words
 * of its own, its colour and its brush. A brush is three: what it is clipped to; its scale, opacity, kind and
 * one more number; and four measures. The first texel of the brushes is the canvas's size.
 */
export class Picture {
  /** These apply to whatever is added next. */
  clip: Rect = { x: 0, y: 0, width: 0, height: 0 };
  opacity = 1;
  readonly #renderer: Renderer;
  readonly #typesetter: Typesetter;
  readonly #shader: CompiledShader;
  readonly #quads = new Table('ui quads');
  readonly #brushes = new Table('ui brushes');
  #runs: Run[] = [];
  #madeFor: { readonly canvas: Texture; readonly painter: unknown } | undefined;
  #pipeline: Pipeline | undefined;
  #bound: { readonly textures: readonly Texture[]; readonly group: BindGroup } | undefined;

  constructor(renderer: Renderer, typesetter: Typesetter, shader: CompiledShader) {
    this.#renderer = renderer;
    this.#typesetter = typesetter;
    this.#shader = shader;
  }

  /** The canvas has another size, or the renderer has numbered its images afresh. */
  get stale(): boolean {
    const { device, painter } = this.#renderer;
    return this.#madeFor?.canvas !== device.canvasTexture() || this.#madeFor.painter !== painter;
  }

  clear(): void {
    const { device, painter } = this.#renderer;
    const canvas = device.canvasTexture();
    if (painter !== this.#madeFor?.painter) this.release();
    this.#madeFor = { canvas, painter };
    this.#runs = [{ first: 0, sheets: [] }];
    this.#quads.count = 0;
    this.#brushes.count = 1;
    this.#brushes.floats.set([canvas.width, canvas.height]);
  }

  sizeOf(image: AssetHandle<'image'>, index: number): Size {
    const frame = this.#frameOf(image, index)[1];

    return frame.trim ?? frame;
  }

  /** Colours are packed. A blurred box reaches past `rect`. */
  box(rect: Rect, fill: number, radius: number, border = 0, borderColor = 0, blur = 0): void {
    const { x, y, width, height } = rect;
    const corner = Math.max(0, Math.min(radius, width / 2, height / 2));
    const reach = { x: x - blur, y: y - blur, width: width + 2 * blur, height: height + 2 * blur };
    this.#quad(reach, fill, BOX, 0, [corner, border, blur, 0], borderColor, 0);
  }

  /** `points` are three, from the rectangle's top left. */
  mark(rect: Rect, color: number, thickness: number, points: readonly number[]): void {
    const [x, y] = new Int32Array(Float32Array.of(points[4]!, points[5]!).buffer);
    this.#quad(rect, color, MARK, thickness, [points[0]!, points[1]!, points[2]!, points[3]!], x!, y!);
  }

  /** Stretches a `piece` of a frame, which is in the pixels that the frame had before it was trimmed. */
  image(rect: Rect, tint: number, image: AssetHandle<'image'>, index: number, piece: Rect): void {
    const [sheet, { x, y, width, height, rotated, trim, lastLevel }] = this.#frameOf(image, index);
    const start = { x: piece.x - (trim?.x ?? 0), y: piece.y - (trim?.y ?? 0) };
    const left = Math.max(0, start.x);
    const top = Math.max(0, start.y);
    const right = Math.min(rotated ? height : width, start.x + piece.width);
    const bottom = Math.min(rotated ? width : height, start.y + piece.height);
    if (right <= left || bottom <= top) return;
    const [scaleX, scaleY] = [rect.width / piece.width, rect.height / piece.height];
    const kept = {
      x: rect.x + (left - start.x) * scaleX,
      y: rect.y + (top - start.y) * scaleY,
      width: (right - left) * scaleX,
      height: (bottom - top) * scaleY,
    };
    if (!this.shows(kept)) return;
    // The low nine bits are a sprite's flags.
    const flags = lastLevel | (sheet.nearest ? 16 : 0) | (rotated ? 256 : 0) | (this.#unitOf(sheet) << 9);
    this.#quad(kept, tint, IMAGE, flags, [left, top, right, bottom], x | (y << 16), width | (height << 16));
  }

  /** `scale` is canvas pixels to a unit of the layout. */
  text(layout: TextLayout, x: number, y: number, scale: number): void {
    const tag = this.#brush(scale, GLYPHS, 0, [0, 0, 0, 0]);
    this.#typesetter.writeQuads(layout, this.#quads, { x: x / scale, y: y / scale, tag, pixel: 1 / scale });
  }

  shows({ x, y, width, height }: Rect): boolean {
    const { clip } = this;
    return (
      Math.min(x + width, clip.x + clip.width) > Math.max(x, clip.x) &&
      Math.min(y + height, clip.y + clip.height) > Math.max(y, clip.y)
    );
  }

  /** In a pass of its own. It is one draw, and one more for each further eight images. */
  draw(stats: { quads: number; draws: number; uploadedBytes: number }): void {
    const count = (stats.quads = this.#quads.count / 2);
    stats.draws = stats.uploadedBytes = 0;
    if (count === 0) return;
    const { device, painter, options } = this.#renderer;
    const shader = this.#shader;
    stats.uploadedBytes = this.#quads.upload(device) + this.#brushes.upload(device);
    const textures = [
      this.#quads.texture!,
      this.#brushes.texture!,
      this.#typesetter.atlas.upload(device),
    ] as const;
    if (!this.#bound?.textures.every((texture, index) => texture === textures[index])) {
      const [quads, brushes, glyphs] = textures;
      const resources = { quads, brushes, glyphs, glyphReader: painter.images.sampler };
      this.#bound?.group.destroy();
      this.#bound = { textures, group: device.createBindGroup({ layout: shader.groups[0]!, resources }) };
    }
    const groups = [shader.groups[0]!, options.shaders.sprite.groups[1]!];
    this.#pipeline ??= device.createPipeline({
      label: 'ui',
      shader,
      groups,
      blend: blendOf(0),
      colorFormats: [FORMAT],
    });
    const pass = device.beginPass({ label: 'ui', colors: [{ texture: device.canvasTexture() }] });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bound.group);
    this.#runs.forEach(({ first, sheets }, index) => {
      const end = this.#runs[index + 1]?.first ?? count;
      pass.setBindGroup(1, painter.images.groupFor({ sheets, sheetCount: sheets.length }));
      pass.draw((end - first) * VERTICES_PER_QUAD, 1, first * VERTICES_PER_QUAD);
    });
    pass.end();
    stats.draws = this.#runs.length;
  }

  /** Frees its GPU objects. The next draw makes them again. */
  release(): void {
    this.#pipeline?.destroy();
    this.#bound?.group.destroy();
    this.#pipeline = this.#bound = undefined;
    this.#quads.release();
    this.#brushes.release();
  }

  #frameOf(image: AssetHandle<'image'>, index: number): [Sheet, Sheet['frames'][number]] {
    const sheet = this.#renderer.wardrobe.sheets.find(image.id, index);
    return [sheet, sheet.frames[index] ?? sheet.frames[0]!];
  }

  #unitOf({ index }: Sheet): number {
    let run = this.#runs.at(-1)!;
    if (run.sheets.includes(index)) return run.sheets.indexOf(index);
    if (run.sheets.length === IMAGES_PER_DRAW)
      this.#runs.push((run = { first: this.#quads.count / 2, sheets: [] }));
    return run.sheets.push(index) - 1;
  }

  #brush(scale: number, kind: number, extra: number, measures: Measures): number {
    const table = this.#brushes;
    const { x, y, width, height } = this.clip;
    const first = table.count;
    table.reserve(3);
    table.floats.set([x, y, x + width, y + height, scale, this.opacity, kind, extra], first * 4);
    table.floats.set(measures, first * 4 + 8);
    table.touch(0, (table.count += 3));
    return first;
  }

  #quad(
    rect: Rect,
    color: number,
    kind: number,
    extra: number,
    measures: Measures,
    a: number,
    b: number,
  ): void {
    if (!this.shows(rect)) return;
    const table = this.#quads;
    table.reserve(2);
    table.floats.set([rect.x, rect.y, rect.width, rect.height], table.count * 4);
    table.ints.set([a, b, color, this.#brush(1, kind, extra, measures)], table.count * 4 + 4);
    table.touch(table.count, (table.count += 2));
  }
}
