import type { Blend, BlendFactor, CompiledShader, Device, Pipeline } from '../gpu/index.ts';
import { KEEP_COVERED, REPLACE } from './plan.ts';
import type { RenderShaders } from './shaders.ts';

/** Of the canvas, of images and of groups' pictures alike, so that all blending is in linear light. */
export const FORMAT = 'rgba8unorm-srgb';

type Factors = readonly [source: BlendFactor, destination: BlendFactor];
const OVER: Factors = ['one', 'one-minus-src-alpha'];
const UNCHANGED: Factors = ['zero', 'one'];

/** For premultiplied colours. It takes an index into `BLEND_MODES`. */
export function blendOf(blend: number): Blend | undefined {
  if (blend === REPLACE) return undefined;
  const modes: [color: Factors, alpha?: Factors][] = [
    [OVER],
    [['one', 'one'], UNCHANGED],
    [['dst', 'one-minus-src-alpha'], UNCHANGED],
    [['one', 'one-minus-src'], OVER],
  ];
  const [color, alpha = color] = blend === KEEP_COVERED ? [['zero', 'src-alpha'] as const] : modes[blend]!;
  const component = ([srcFactor, dstFactor]: Factors) => ({ srcFactor, dstFactor });
  return { color: component(color), alpha: component(alpha) };
}

/** Makes each pipeline when it is first needed. */
export class Pipelines {
  readonly #device: Device;
  readonly #made = new Map<CompiledShader | string, Map<number, Pipeline>>();
  readonly #shaders: RenderShaders;

  constructor(device: Device, shaders: RenderShaders) {
    this.#shaders = shaders;
    this.#device = device;
  }

  /** A game's shader is the sprite shader with one more function, so it takes the same bind groups. */
  quads(blend: number, shader: CompiledShader = this.#shaders.sprite): Pipeline {
    return this.#find(shader, blend, shader, undefined);
  }

  cover(entry: 'fill' | 'merge' | 'premultiply', blend: number): Pipeline {
    return this.#find(entry, blend, this.#shaders.cover, entry);
  }

  destroy(): void {
    for (const blends of this.#made.values()) for (const pipeline of blends.values()) pipeline.destroy();
  }

  #find(
    key: CompiledShader | string,
    blend: number,
    shader: CompiledShader,
    fragmentEntry?: string,
  ): Pipeline {
    let blends = this.#made.get(key);
    if (!blends) this.#made.set(key, (blends = new Map()));
    let pipeline = blends.get(blend);
    if (!pipeline) {
      const descriptor = { label: shader.label, shader, fragmentEntry, blend: blendOf(blend) };
      blends.set(blend, (pipeline = this.#device.createPipeline({ ...descriptor, colorFormats: [FORMAT] })));
    }
    return pipeline;
  }
}
