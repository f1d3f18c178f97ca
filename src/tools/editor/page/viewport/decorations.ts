import { Color, Mat4, Vec3 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import type { Viewpoint } from '../../../../view/cameras/index.ts';
import type { Attachment, Hooks } from '../../../../view/features/index.ts';
import type { BindGroup, GpuBuffer, Pipeline, RenderPass, Texture } from '../../../../view/gpu/index.ts';
import { Silhouettes, type SceneGuest } from '../../../../view/meshes/index.ts';
import { blendOf, FORMAT, lightOf } from '../../../../view/render/index.ts';
import type { Frame3 } from '../../../../view/screens/index.ts';
import type { SceneFormats } from '../../../../view/shading/index.ts';
import { gridAxisOf, type SolidCamera } from './camera.ts';
import { roundTo } from './changes.ts';
import gridShader from './grid.wesl';
import outlineShader from './outline.wesl';
import { AXIS_COLORS, AXIS_NAMES, WORLD_AXES } from './sight.ts';

/** Of `Grid` in grid.wesl. */
const GRID_FLOATS = 36;
/** In CSS pixels. */
const OUTLINE_WIDTH = 2;

/** What the viewport draws on the GPU besides the scene: the 3D grid, and a line round the selected meshes. */
export class Decorations implements SceneGuest, Hooks {
  /** The grid is drawn for this camera, if there is one. */
  gridFor: SolidCamera | undefined;
  outlined: ReadonlySet<Entity> = new Set();
  readonly drawing: Attachment;
  readonly #silhouettes: Silhouettes;
  /** The screen's, in the frame that is being drawn. */
  #viewpoint: Viewpoint | undefined;
  #showsGrid = false;
  #grid: { pipeline: Pipeline; uniforms: GpuBuffer; group: BindGroup; formats: SceneFormats } | undefined;
  #outline: { pipeline: Pipeline; group: BindGroup; ids: Texture } | undefined;

  constructor(drawing: Attachment) {
    const { guests } = drawing.solids!;
    this.drawing = drawing;
    this.#silhouettes = new Silhouettes(guests);
    // First, so that particles and text are drawn over the grid.
    guests.unshift(this);
  }

  prepare(viewpoint: Viewpoint, formats: SceneFormats): void {
    const { device } = this.drawing.renderer;
    if (!viewpoint.pictureOf) this.#viewpoint = viewpoint;
    this.#showsGrid = !viewpoint.pictureOf && this.gridFor !== undefined;
    if (!this.#showsGrid) return;
    if (this.#grid?.formats !== formats) {
      this.#dropGrid();
      const uniforms = device.createBuffer({ label: 'grid', usage: 'uniform', size: GRID_FLOATS * 4 });
      const group = device.createBindGroup({ layout: gridShader.groups[0]!, resources: { grid: uniforms } });
      const pipeline = device.createPipeline({
        label: 'grid',
        shader: gridShader,
        topology: 'triangle-strip',
        colorFormats: [formats.color],
        depthFormat: formats.depth,
        sampleCount: formats.sampleCount,
        depth: { compare: 'greater-equal', write: false },
        blend: blendOf(0),
      });
      this.#grid = { pipeline, uniforms, group, formats };
    }
    const { exposure } = (this.drawing.frame as Frame3).graphics;
    device.writeBuffer(this.#grid.uniforms, 0, gridUniforms(this.gridFor!, viewpoint, exposure));
  }

  draw(pass: RenderPass): number {
    if (!this.#showsGrid) return 0;
    pass.setPipeline(this.#grid!.pipeline);
    pass.setBindGroup(0, this.#grid!.group);
    pass.draw(4);
    return 1;
  }

  overlay(): void {
    const { device } = this.drawing.renderer;
    const ids = this.#viewpoint && this.#silhouettes.draw(this.#viewpoint, this.outlined);
    this.#viewpoint = undefined;
    if (!ids) return;
    if (this.#outline?.ids !== ids) {
      this.#dropOutline();
      const group = device.createBindGroup({ layout: outlineShader.groups[0]!, resources: { ids } });
      const pipeline = device.createPipeline({
        label: 'selection',
        shader: outlineShader,
        constants: { WIDTH: Math.round(OUTLINE_WIDTH * this.drawing.layout().densityX) },
        colorFormats: [FORMAT],
        blend: blendOf(0),
      });
      this.#outline = { pipeline, group, ids };
    }
    const pass = device.beginPass({ label: 'selection', colors: [{ texture: device.canvasTexture() }] });
    pass.setPipeline(this.#outline.pipeline);
    pass.setBindGroup(0, this.#outline.group);
    pass.draw(3);
    pass.end();
  }

  rebuild(): void {
    this.dispose();
  }

  dispose(): void {
    this.#dropGrid();
    this.#dropOutline();
    this.#silhouettes.release();
  }

  #dropGrid(): void {
    for (const owned of [this.#grid?.pipeline, this.#grid?.group, this.#grid?.uniforms]) owned?.destroy();
    this.#grid = undefined;
  }

  #dropOutline(): void {
    for (const owned of [this.#outline?.pipeline, this.#outline?.group]) owned?.destroy();
    this.#outline = undefined;
  }
}

/** All is relative to the eye or the square's centre, so that 32 bits are enough anywhere. */
function gridUniforms(camera: SolidCamera, viewpoint: Viewpoint, exposure: number): Float32Array {
  const { eye, view, projection, isOrthographic, far } = viewpoint;
  const normal = gridAxisOf(camera);
  const [first, second] = [0, 1, 2].filter((axis) => AXIS_NAMES[axis] !== normal) as [number, number];
  const centre = { ...camera.target, [normal]: 0 };
  const reach = isOrthographic ? camera.distance : Math.max(camera.distance, Math.abs(eye[normal]));
  const level = Math.log10(reach) - 0.9;
  const spacing = 10 ** Math.floor(level);
  const columns = [WORLD_AXES[first]!, WORLD_AXES[second]!, Vec3.create(), Vec3.subtract(centre, eye)];
  const toWorld = Mat4.copy(columns.flatMap(({ x, y, z }, column) => [x, y, z, Number(column === 3)]));
  const offsets = [first, second].map((axis) => centre[AXIS_NAMES[axis]!]);
  return Float32Array.from([
    ...Mat4.multiply(projection, Mat4.multiply(view, toWorld)),
    ...[first, second].flatMap((axis) => lightOf(Color.parse(AXIS_COLORS[axis]!))),
    ...offsets.map((offset) => offset - roundTo(offset, spacing * 100)),
    ...offsets,
    reach * 8,
    spacing,
    1 - (level - Math.floor(level)),
    1 / Math.max(exposure, 1e-3),
    ...(isOrthographic ? [0, (0.002 * reach) / far] : [0.002, 0]),
    0,
    0,
  ]);
}
