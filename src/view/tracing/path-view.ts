import type { AssetHandle } from '../../core/assets/index.ts';
import type { EffectHooks, EffectTools, SolidsContext } from '../effects/index.ts';
import type { CompiledShader, ComputePipeline, GpuBuffer, Pipeline } from '../gpu/index.ts';
import { stepOf } from '../lens/index.ts';
import { cover, OVER } from '../post/index.ts';
import { Film } from './film.ts';
import { GlowBuffers } from './glow.ts';
import { EVERY_LAYER } from './rays-pass.ts';
import { TracedScene } from './traced-scene.ts';

/** The settings of `pathTracing`. */
export interface PathTracingSettings {
  /** Paths for each pixel, after which the picture is finished. Powers of two are smoothest. Default 256. */
  readonly samples: number;
  /** How many of them a frame adds. Default 1. */
  readonly samplesPerFrame: number;
  /** How many surfaces light may bounce off before the one that is seen. With 0, only direct light counts. Default 16. */
  readonly bounces: number;
  /** Hears how many paths each pixel has, whenever it has had more. */
  readonly onProgress: ((done: number, total: number) => void) | undefined;
}

export type PathShaders = Readonly<Record<'paths' | 'develop', CompiledShader>>;

type Tools = EffectTools<PathTracingSettings & { readonly enabled?: boolean }>;

/** How many paths a run may hold when a picture is waited for. Much longer, and a driver may take it for a hang. */
const PATHS_IN_RUN = 1 << 19;

/** Draws path-traced pictures in place of a view's meshes. Nothing is compiled until it is first on. */
export class PathView implements EffectHooks {
  readonly #tools: Tools;
  readonly #shaders: PathShaders;
  readonly #traced: TracedScene;
  readonly #glow: GlowBuffers;
  /** One for each viewpoint of the last frame that was traced. They are kept, so they go soon after their last use. */
  #films: Film[] = [];
  #resources: Readonly<Record<string, GpuBuffer>> = {};
  #finishing: Promise<void> | undefined;

  constructor(tools: Tools, shaders: PathShaders) {
    this.#tools = tools;
    this.#shaders = shaders;
    this.#traced = TracedScene.of(tools);
    this.#glow = new GlowBuffers(tools.device);
  }

  warm(): void {
    if (this.#tools.settings.enabled) void [this.#tracing(), this.#developing()];
  }

  update(): void {
    this.#films = [];
  }

  afterSolids(context: SolidsContext): void {
    const { settings } = this.#tools;
    const uploaded = this.#traced.now();
    if (!uploaded) return;
    const film = this.#nextFilm(context);
    this.#resources = { ...uploaded.resources, ...this.#glow.upload(uploaded.scene) };
    film.aim(uploaded.scene, context.viewpoint, settings.bounces);
    this.#expose(film, settings.samplesPerFrame);

    const pipeline = this.#developing();
    context.omitMeshes();
    context.drawOver('traced picture', context.lightReads, (pass) => {
      context.light(pass);
      cover(context, pass, pipeline, film.resources);
    });
  }

  /** It traces the rest without waiting for frames. */
  pending(): Promise<void> | undefined {
    if (this.#unfinished()) this.#finishing ??= this.#finish().finally(() => (this.#finishing = undefined));
    return this.#finishing;
  }

  noteAsset(handle: AssetHandle): void {
    this.#traced.noteAsset(handle);
  }

  dispose(): void {
    this.#glow.destroy();
    this.#traced.dispose();
  }

  #nextFilm({ device, keep, width, height }: SolidsContext): Film {
    const film = keep([Film, this.#films.length, width, height], () => new Film(device, width, height));
    this.#films.push(film);
    return film;
  }

  #expose(film: Film, most: number): void {
    const { samples, onProgress } = this.#tools.settings;
    if (film.taken >= samples) return;
    film.expose(this.#tracing(), this.#resources, Math.min(most, samples - film.taken));
    onProgress?.(film.taken, samples);
  }

  #unfinished(): Film | undefined {
    const { device, settings } = this.#tools;
    if (device.isLost || !settings.enabled) return undefined;
    return this.#films.find(({ taken }) => taken < settings.samples);
  }

  async #finish(): Promise<void> {
    for (;;) {
      await this.#tools.device.idle();
      const film = this.#unfinished();
      if (!film) return;
      this.#expose(film, Math.ceil(PATHS_IN_RUN / (film.width * film.height)));
    }
  }

  #tracing(): ComputePipeline {
    const { device, keep } = this.#tools;
    const shader = this.#shaders.paths;
    return keep([shader], () =>
      device.createComputePipeline({ label: 'paths', shader, constants: EVERY_LAYER }),
    );
  }

  #developing(): Pipeline {
    const { layouts, formats } = this.#tools;
    const { develop } = this.#shaders;
    return stepOf(this.#tools, develop, `traced picture ${formats.sampleCount}`, {
      groups: [develop.groups[0]!, layouts.lights, layouts.surroundings],
      colorFormats: [formats.color],
      depthFormat: formats.depth,
      sampleCount: formats.sampleCount,
      depth: { compare: 'always', write: true },
      blend: OVER,
    });
  }
}
