import { clamp, Mat4 } from '../../core/math/index.ts';
import {
  toClipOf,
  type EffectContext,
  type EffectHooks,
  type EffectTools,
  type SolidsContext,
} from '../effects/index.ts';
import type { CompiledShader, GpuBuffer, Pipeline } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { cover, OVER } from '../post/index.ts';
import { FogVolumes, MOST_VOLUMES, VOLUME_FLOATS } from './volumes.ts';

/** The settings of `volumetricFog`. All but `distance` follow the view's `quality`. */
export interface VolumetricFogSettings {
  /** In metres: how far the fog is followed, from the nearest that is in sight. Default 80. */
  readonly distance: number;
  /** Cells from the top of the view to its bottom. More give shafts sharper edges. */
  readonly rows: number;
  /** Cells along each ray. It is rounded up to a multiple of 8. */
  readonly slices: number;
  /** Places in each cell at which lights and shadows are read. */
  readonly samples: number;
}

export interface FogShaders {
  readonly scatter: CompiledShader;
  readonly gather: CompiledShader;
}

/** As grid.wesl and scatter.wesl have them. */
const TILES_ACROSS = 8;
const GRID_FLOATS = 28;
const AIR_HEAD_FLOATS = 20;
/** Finer cells than this would cost a small picture more than its meshes do. */
const LEAST_CELL_PIXELS = 3;

/** Lights a grid of cells for each viewpoint, and sums it along each ray for meshes and the background to read. */
export class FogPasses implements EffectHooks {
  readonly #tools: EffectTools<VolumetricFogSettings>;
  readonly #shaders: FogShaders;
  readonly #volumes: FogVolumes;
  readonly #airFloats = new Float32Array(AIR_HEAD_FLOATS + MOST_VOLUMES * VOLUME_FLOATS);
  readonly #air: GpuBuffer;
  readonly #grid: GpuBuffer;
  /** Of the viewpoint that is being drawn, if it sees any fog. */
  #sums: Target | undefined;

  constructor(tools: EffectTools<VolumetricFogSettings>, shaders: FogShaders) {
    const { device } = tools;
    this.#tools = tools;
    this.#shaders = shaders;
    this.#volumes = new FogVolumes(tools.log);
    this.#air = device.createBuffer({ label: 'air', usage: 'uniform', size: this.#airFloats.byteLength });
    this.#grid = device.createBuffer({ label: 'fog grid', usage: 'uniform', size: GRID_FLOATS * 4 });
  }

  warm(): void {
    for (const entry of ['scatter', 'sumSlices', 'sumRows'] as const) this.#pipeline(entry);
    this.#veil();
  }

  update(): void {
    this.#volumes.read(this.#tools.stages);
  }

  beforeScene(context: EffectContext): void {
    this.#sums = undefined;
    const size = this.#write(context);
    if (!size) return;
    const { graph, format } = context;
    const grid = this.#grid;
    const scattered = graph.create({ label: 'fog', format, ...size });
    graph.addPass({
      name: 'fog light',
      reads: context.lightReads,
      colors: [{ target: scattered }],
      draw: (pass) => {
        context.light(pass);
        cover(context, pass, this.#pipeline('scatter'), { grid, air: this.#air });
      },
    });
    const sum = (entry: 'sumSlices' | 'sumRows', source: Target): Target => {
      const target = graph.create({ label: 'fog', format, ...size });
      graph.addPass({
        name: 'fog sum',
        reads: [source],
        colors: [{ target }],
        draw: (pass) => cover(context, pass, this.#pipeline(entry), { grid, source: source.texture }),
      });
      return target;
    };
    this.#sums = sum('sumRows', sum('sumSlices', scattered));
    context.bind({ fogGrid: grid, fogSums: this.#sums });
  }

  afterSolids(context: SolidsContext): void {
    const sums = this.#sums;
    if (!sums) return;
    context.drawOver('fog on background', [sums], (pass) =>
      cover(context, pass, this.#veil(), { grid: this.#grid, source: sums.texture }),
    );
  }

  dispose(): void {
    this.#air.destroy();
    this.#grid.destroy();
  }

  /** Fills the uniforms, and gives the size of a texture of all the cells, unless there is no fog in sight. */
  #write({ viewpoint, width, height }: EffectContext): { width: number; height: number } | undefined {
    const { device, settings } = this.#tools;
    const air = this.#airFloats;
    const toClip = toClipOf(viewpoint);
    const fromClip = Mat4.invert(toClip);
    const records = air.subarray(AIR_HEAD_FLOATS);
    const { count, near, far } = this.#volumes.write(viewpoint, toClip, settings.distance, records);
    if (count === 0 || !fromClip) return undefined;
    air.set([...fromClip, count, settings.samples]);
    device.writeBuffer(this.#air, 0, air, 0, AIR_HEAD_FLOATS + count * VOLUME_FLOATS);

    const tilesDown = Math.ceil(settings.slices / TILES_ACROSS);
    const slices = tilesDown * TILES_ACROSS;
    const { textureSize } = device.limits;
    const cell = Math.max(height / settings.rows, LEAST_CELL_PIXELS);
    const columns = clamp(Math.ceil(width / cell), 2, Math.floor(textureSize / TILES_ACROSS));
    const rows = clamp(Math.ceil(height / cell), 2, Math.floor(textureSize / tilesDown));
    const { view, isOrthographic } = viewpoint;
    const axis = isOrthographic ? [-view[2]!, -view[6]!, -view[10]!, 0] : [0, 0, 0, 1];
    const roots = [Math.sqrt(near), (Math.sqrt(far) - Math.sqrt(near)) / slices];
    device.writeBuffer(
      this.#grid,
      0,
      Float32Array.of(...toClip, ...axis, columns, rows, slices, 0, ...roots),
    );
    return { width: columns * TILES_ACROSS, height: rows * tilesDown };
  }

  #pipeline(entry: 'scatter' | 'sumSlices' | 'sumRows'): Pipeline {
    const { device, keep, format, layouts } = this.#tools;
    const { scatter, gather } = this.#shaders;
    const stages =
      entry === 'scatter'
        ? { shader: scatter, groups: [scatter.groups[0]!, layouts.lights, layouts.surroundings] }
        : { shader: gather };
    return keep([gather, entry], () =>
      device.createPipeline({ ...stages, fragmentEntry: entry, colorFormats: [format] }),
    );
  }

  #veil(): Pipeline {
    const { device, keep, formats } = this.#tools;
    const { gather: shader } = this.#shaders;
    return keep([shader, formats.sampleCount], () =>
      device.createPipeline({
        shader,
        fragmentEntry: 'veil',
        colorFormats: [formats.color],
        depthFormat: formats.depth,
        sampleCount: formats.sampleCount,
        blend: OVER,
        depth: { compare: 'greater-equal', write: false },
      }),
    );
  }
}
