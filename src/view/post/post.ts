import { DEVELOPMENT, USES_BLOOM, USES_MAPS, USES_PASSES, USES_QUALITY } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { fail, messageOf } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Color } from '../../core/math/index.ts';
import type { Area } from '../cameras/index.ts';
import type { Device, Pipeline } from '../gpu/index.ts';
import type { FrameGraph, Target } from '../graph/index.ts';
import { addBloom, BLOOM_STEPS, bloomPipeline } from './bloom.ts';
import { cover, OVER, uniforms } from './cover.ts';
import type { GamePass, PassContext, PassFunction, PassTools, PostScene } from './game-pass.ts';
import { Keeper } from './keeper.ts';
import {
  DEFAULT_POST,
  DISPLAY_FORMAT,
  type PostSettings,
  sceneFormat,
  TONE_MAPS,
  usableSettings,
} from './settings.ts';
import type { PostShaders } from './shaders.ts';

const UNCHANGED: PostSettings = { ...DEFAULT_POST, toneMap: 'none' };
const CLEAR: Readonly<Color> = { r: 0, g: 0, b: 0, a: 0 };

/** One run of the display shader. */
interface Showing {
  readonly name: string;
  readonly source: Target;
  readonly glow?: Target;
  readonly settings: PostSettings;
  readonly background: Readonly<Color>;
  /** The target has the scene's format, and takes light beyond white. */
  readonly keepsLight?: boolean;
}

/** Takes a scene's light to the canvas or a picture, through games' passes, bloom and the tone map. */
export class Post {
  readonly #shaders: PostShaders;
  readonly #keeper = new Keeper();
  /** For passes before the tone map, and after it. */
  readonly #early: PassTools;
  readonly #late: PassTools;

  constructor(device: Device, shaders: PostShaders, assets: PassTools['assets'], log: Log) {
    this.#shaders = shaders;
    this.#early = { device, format: sceneFormat(device), assets, log, keep: this.#keeper.keep };
    this.#late = { ...this.#early, format: DISPLAY_FORMAT };
  }

  /** Makes the pipelines that these settings need. */
  warm(given: PostSettings, isScaled = false): void {
    const settings = usableSettings(given, this.#early.log);
    const [early, late] = USES_PASSES ? split(settings.passes) : [[], []];
    for (const replaces of [true, false]) {
      this.#pipeline(settings, replaces);
      if (USES_QUALITY && isScaled) this.#pipeline(settings, replaces, false, true);
      if (late.length > 0) this.#pipeline(UNCHANGED, replaces);
    }
    if (USES_MAPS) this.#pipeline(UNCHANGED, true, true);
    if (USES_BLOOM && settings.bloom > 0)
      for (const step of BLOOM_STEPS) bloomPipeline(this.#early, this.#shaders.bloom!, step);
    if (!USES_PASSES) return;
    for (const pass of early) this.#guarded(pass, () => pass.warm?.(this.#early));
    for (const pass of late) this.#guarded(pass, () => pass.warm?.(this.#late));
  }

  /**
   * Lays the scene and then its background over `area` of `output`, or in place of it for a camera's
   * picture, which stays as unexposed light. `raw` shows the scene as it is, for debug views.
   * Run the graph before the next call.
   */
  finish(
    graph: FrameGraph,
    scene: PostScene,
    output: Target,
    area: Area,
    given: PostSettings,
    raw = false,
  ): void {
    const settings = raw ? UNCHANGED : usableSettings(given, this.#early.log);
    // They can only have come from data that the build never saw.
    if ((!USES_BLOOM && settings.bloom > 0) || (!USES_PASSES && settings.passes.length > 0))
      this.#early.log.warnOnce("This build has no bloom or passes. Name the option in the view's code.", {
        code: 'part-left-out',
      });
    const { background, pictureOf } = scene.viewpoint;
    const [early, late] = USES_PASSES ? split(settings.passes) : [[], []];
    const through = (passes: readonly PassFunction[], tools: PassTools, first: Target) =>
      passes.reduce((color, pass) => this.#addGamePass(pass, { ...scene, ...tools, graph, color }), first);

    const source = USES_PASSES ? through(early, this.#early, scene.color) : scene.color;
    // The camera that sees a picture finishes it, along with the rest of its scene.
    if (USES_MAPS && pictureOf)
      return this.#show(
        graph,
        { name: 'picture', source, settings: UNCHANGED, background, keepsLight: true },
        output,
        area,
        true,
      );
    const glow =
      USES_BLOOM && settings.bloom > 0
        ? addBloom(graph, this.#early, this.#shaders.bloom!, source, given.bloomExposure ?? settings.exposure)
        : undefined;
    const toneMap = { name: 'tone map', source, glow, settings, background };
    if (!USES_PASSES || late.length === 0) return this.#show(graph, toneMap, output, area, background.a >= 1);

    const { width, height } = area;
    const mapped = graph.create({ label: 'tone map', format: DISPLAY_FORMAT, width, height });
    this.#show(graph, toneMap, mapped, { left: 0, top: 0, width, height }, true);
    const copy = {
      name: 'compose',
      source: through(late, this.#late, mapped),
      settings: UNCHANGED,
      background: CLEAR,
    };
    this.#show(graph, copy, output, area, false);
  }

  /** Frees what recent frames haven't used. */
  endFrame(): void {
    this.#keeper.endFrame();
  }

  /** For an asset that has changed or gone. */
  noteAsset(handle: AssetHandle): void {
    this.#keeper.drop(({ key }) => key.includes(handle));
  }

  destroy(): void {
    this.#keeper.drop(() => true);
  }

  #pipeline(
    { toneMap, bloom }: PostSettings,
    replaces: boolean,
    keepsLight = false,
    isScaled = false,
  ): Pipeline {
    const { device, keep, format } = keepsLight ? this.#early : this.#late;
    const shader = this.#shaders.display;
    return keep([shader, toneMap, bloom > 0, replaces, keepsLight, isScaled], () =>
      device.createPipeline({
        shader,
        colorFormats: [format],
        blend: replaces ? undefined : OVER,
        constants: {
          TONE_MAP: keepsLight ? TONE_MAPS.length : TONE_MAPS.indexOf(toneMap),
          BLOOM: USES_BLOOM && bloom > 0,
          ...(USES_QUALITY && { SCALED: isScaled }),
        },
      }),
    );
  }

  #show(graph: FrameGraph, showing: Showing, target: Target, area: Area, replaces: boolean): void {
    const { name, source, glow = source, settings } = showing;
    const { left, top, width, height } = area;
    const { r, g, b, a } = Color.toLinear(showing.background);
    const values = [r * a, g * a, b * a, a, left, top, settings.exposure, settings.bloom];
    const display = uniforms(this.#late, [this, name], values);
    const isScaled = USES_QUALITY && (source.width !== width || source.height !== height);
    const pipeline = this.#pipeline(settings, replaces, showing.keepsLight, isScaled);
    // Clearing saves a tiled GPU from reading in what is about to be replaced.
    const isWhole = replaces && width === target.width && height === target.height;
    graph.addPass({
      name,
      reads: [source, glow],
      colors: [{ target, clear: isWhole ? [0, 0, 0, 0] : undefined }],
      draw: (pass) => {
        pass.setViewport(left, top, width, height);
        cover(this.#late, pass, pipeline, { display, scene: source.texture, glow: glow.texture });
      },
    });
  }

  #addGamePass(pass: PassFunction, context: PassContext): Target {
    const { graph, color } = context;
    const added = () => {
      const result = pass(context) ?? color;
      if (DEVELOPMENT) checkResult(graph, result, color);
      return result;
    };
    return this.#guarded(pass, added) ?? color;
  }

  /** The picture goes on without a pass that throws. */
  #guarded<Result>(pass: PassFunction, run: () => Result): Result | undefined {
    try {
      return run();
    } catch (cause) {
      const message = `The pass "${pass.name}" is left out: ${messageOf(cause)}`;
      this.#early.log.warnOnce(message, { code: 'pass-failed', cause });
      return undefined;
    }
  }
}

function split(passes: readonly GamePass[]): [early: PassFunction[], late: PassFunction[]] {
  return [
    passes.filter((pass) => typeof pass === 'function'),
    passes.flatMap((pass) => (typeof pass === 'function' ? [] : pass.afterToneMap)),
  ];
}

function checkResult(graph: FrameGraph, result: Target, color: Target): void {
  const traits = ['width', 'height', 'format', 'sampleCount'] as const;
  if (graph.isFilled(result) && traits.every((trait) => result[trait] === color[trait])) return;
  fail(
    'pass-result',
    "It gave something that can't take the place of color.",
    'Return nothing, or a target of the same size and format that a pass draws into.',
  );
}
