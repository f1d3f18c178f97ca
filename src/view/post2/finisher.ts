import type { AssetHandle } from '../../core/assets/index.ts';
import { Color, Mat4, Vec3 } from '../../core/math/index.ts';
import type { Area, Viewpoint } from '../cameras/index.ts';
import {
  liveSettings,
  type Effect,
  type EffectDefinition,
  type EffectHooks,
  type EffectTools,
  type PictureContext,
} from '../effects/index.ts';
import type { Attachment, Hooks } from '../features/index.ts';
import type { CompiledShader, Pipeline } from '../gpu/index.ts';
import { FrameGraph, type Target } from '../graph/index.ts';
import {
  bloomThreshold,
  cover,
  Keeper,
  Post,
  sceneFormat,
  uniforms,
  type GamePass,
  type PassContext,
  type PassTools,
  type PostSettings,
  type PostShaders,
} from '../post/index.ts';
import { FORMAT } from '../render/index.ts';
import { DESCRIPTION, type FlatSettings } from './settings.ts';

export interface Loads {
  readonly copy: CompiledShader;
  readonly post: PostShaders;
  readonly effects: readonly { effect: Effect; definition: EffectDefinition; loaded: unknown }[];
}

interface Running {
  readonly name: string;
  readonly settings: { readonly enabled?: unknown };
  readonly hooks: EffectHooks;
}

/** With this projection, `depthAt` finds everything endlessly far away. */
const ENDLESS = /* @__PURE__ */ Object.assign(Mat4.create(), { 10: 0, 11: -1, 14: 1, 15: 0 });

/** Takes the screen's picture off the canvas, through `Post`, and back. */
export class Finisher implements Hooks {
  readonly #around: Attachment;
  readonly #loads: Loads;
  readonly #settings: FlatSettings & { readonly enabled: boolean };
  readonly #keeper = new Keeper();
  #tools!: PassTools;
  #graph!: FrameGraph;
  #post!: Post;
  #effects: readonly Running[] = [];

  constructor(around: Attachment, loads: Loads, given: object) {
    this.#around = around;
    this.#loads = loads;
    this.#settings = this.#live(DESCRIPTION, given) as object as FlatSettings & { enabled: boolean };
    this.#open();
    const { renderer } = around;
    const earlier = renderer.beneathHud;
    renderer.beneathHud = () => {
      earlier?.();
      if (!this.#settings.hud) this.#finish();
    };
  }

  overlay(): void {
    if (this.#settings.hud) this.#finish();
  }

  noteAsset(handle: AssetHandle): void {
    this.#post.noteAsset(handle);
    this.#keeper.drop(({ key }) => key.includes(handle));
    for (const { hooks } of this.#effects) hooks.noteAsset?.(handle);
  }

  pending(): Promise<unknown> | undefined {
    const waits = this.#effects.flatMap(
      ({ settings, hooks }) => (settings.enabled && hooks.pending?.()) || [],
    );
    return waits.length > 0 ? Promise.all(waits) : undefined;
  }

  rebuild(): void {
    this.dispose();
    this.#open();
  }

  dispose(): void {
    for (const { hooks } of this.#effects) hooks.dispose?.();
    this.#keeper.drop(() => true);
    this.#post.destroy();
    this.#graph.destroy();
  }

  #live(description: Parameters<typeof liveSettings>[0], given: object): Readonly<Record<string, unknown>> {
    const quality = () => this.#around.solids?.graphics.quality ?? 'high';
    return liveSettings(description, () => given as Record<string, unknown>, quality);
  }

  #open(): void {
    const around = this.#around;
    const { renderer, assets, log } = around;
    const { device } = renderer;
    const tools = (this.#tools = {
      device,
      format: sceneFormat(device),
      assets,
      log,
      keep: this.#keeper.keep,
    });
    this.#graph = new FrameGraph(device);
    this.#post = new Post(device, this.#loads.post, assets, log);
    this.#effects = this.#loads.effects.map(({ effect, definition, loaded }) => {
      const settings = this.#live(definition, effect);
      // A flat effect asks for no more.
      const hooks = definition.create({ ...tools, settings, around } as object as EffectTools, loaded);
      hooks.warm?.();
      return { name: definition.name, settings, hooks };
    });
    for (const entry of ['take', 'wipe'] as const) this.#pipeline(entry);
    this.#post.warm(this.#postSettings());
  }

  #finish(): void {
    const settings = this.#postSettings();
    const isIdle = settings.bloom === 0 && settings.exposure === 1 && settings.passes.length === 0;
    if (this.#settings.enabled && !isIdle) {
      for (const effect of this.#effects) if (effect.settings.enabled) effect.hooks.update?.();
      this.#draw(settings, this.#around.layout());
    }
    for (const owner of [this.#graph, this.#post, this.#keeper]) owner.endFrame();
  }

  #draw(settings: PostSettings, area: Area): void {
    const tools = this.#tools;
    const graph = this.#graph;
    const { left, top, width, height } = area;
    if (!(width > 0 && height > 0)) return;
    const canvas = graph.adopt(tools.device.canvasTexture());
    const color = graph.create({ label: 'screen', format: tools.format, width, height });
    const origin = uniforms(tools, [this], [left, top]);
    graph.addPass({
      name: 'take screen',
      reads: [canvas],
      colors: [{ target: color }],
      draw: (pass) => cover(tools, pass, this.#pipeline('take'), { origin, canvas: canvas.texture }),
    });
    graph.addPass({
      name: 'wipe screen',
      colors: [{ target: canvas }],
      draw: (pass) => {
        pass.setViewport(left, top, width, height);
        pass.setPipeline(this.#pipeline('wipe'));
        pass.draw(3);
      },
    });
    const scene = {
      color,
      depth: () => this.#noDepth(),
      viewpoint: viewpointOf(area),
      time: this.#around.frame.time,
    };
    this.#post.finish(graph, scene, canvas, area, settings);
    graph.run();
  }

  #noDepth(): Target {
    const target = this.#graph.create({ label: 'no depth', format: 'depth32float', width: 1, height: 1 });
    this.#graph.addPass({ name: 'no depth', depth: { target }, draw() {} });
    return target;
  }

  #postSettings(): PostSettings {
    const { bloom, threshold, exposure, passes } = this.#settings;
    // Bloom is made for light beyond white, so the picture is brightened until its threshold lies at bloom's own.
    const start = bloomThreshold(this.#tools.device) / 2;
    const gain = start / Color.channelToLinear(threshold);
    const ofWhite = gain < 3 * start ? (gain - start) ** 2 / (4 * start) : gain - 2 * start;
    return {
      toneMap: 'none',
      exposure,
      bloom: bloom / ofWhite,
      bloomExposure: gain * exposure,
      passes: [...this.#effects.flatMap(passesOf), ...passes],
    };
  }

  #pipeline(entry: 'take' | 'wipe'): Pipeline {
    const { device, format, keep } = this.#tools;
    const shader = this.#loads.copy;
    const more =
      entry === 'take' ? { colorFormats: [format] } : { colorFormats: [FORMAT] as const, groups: [[]] };
    return keep([shader, entry], () => device.createPipeline({ shader, fragmentEntry: entry, ...more }));
  }
}

function passesOf({ name, settings, hooks }: Running): GamePass[] {
  const passOf = (hook: 'afterScene' | 'afterToneMap') => {
    const pass = (context: PassContext) => {
      const { width, height } = context.color;
      return hooks[hook]!({ ...context, width, height } as object as PictureContext);
    };
    return Object.defineProperty(pass, 'name', { value: name });
  };
  if (!settings.enabled) return [];
  return [
    ...(hooks.afterScene ? [passOf('afterScene')] : []),
    ...(hooks.afterToneMap ? [{ afterToneMap: passOf('afterToneMap') }] : []),
  ];
}

function viewpointOf(area: Area): Viewpoint {
  return {
    area,
    eye: Vec3.create(),
    view: Mat4.create(),
    projection: ENDLESS,
    firstPersonProjection: ENDLESS,
    isOrthographic: false,
    near: 1,
    far: Infinity,
    background: { r: 0, g: 0, b: 0, a: 0 },
    layers: 0,
    sky: false,
    order: 0,
    player: -1,
  };
}
