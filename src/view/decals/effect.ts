import {
  effectFeature,
  effectOf,
  type Effect,
  type EffectDefinition,
  type EffectOptions,
} from '../effects/index.ts';
import type { Feature } from '../features/index.ts';
import { loadMaterialShaders } from '../materials/index.ts';
import { DecalImages, type DecalShaders } from './images.ts';
import { Marks } from './marks.ts';

/** The settings of `decals`. */
export interface DecalSettings {
  /** Texels along each side of every image, once it is stretched to a square. It follows the view's `quality`. */
  readonly resolution: number;
}

const DECALS: EffectDefinition<DecalSettings, DecalShaders> = {
  name: 'decals',
  gates: ['WITH_DECALS'],
  bindings: ['decals', 'decalImages'],
  settings: {
    resolution: {
      initial: { low: 256, medium: 256, high: 512, ultra: 1024 },
      among: [64, 128, 256, 512, 1024, 2048],
    },
  },
  async load(backend) {
    const [{ cut }, { stretch }] = await Promise.all([
      loadMaterialShaders(backend),
      backend === 'webgl2' ? import('./shaders-glsl.ts') : import('./shaders-wgsl.ts'),
    ]);
    return { cut, stretch };
  },
  create(tools, shaders) {
    const { device, settings } = tools;
    const marks = new Marks(tools.log);
    const images = new DecalImages(tools, shaders);
    const records = device.createBuffer({ label: 'decals', usage: 'uniform', size: marks.floats.byteLength });
    return {
      update() {
        images.endFrame();
        marks.read(tools.stages);
      },
      beforeScene({ viewpoint, bind }) {
        const length = marks.write(viewpoint, images);
        if (length === 0) return;
        const decalImages = images.finish(settings.resolution);
        device.writeBuffer(records, 0, marks.floats, 0, length);
        bind({ decals: records, ...(decalImages && { decalImages }) });
      },
      noteAsset: (handle) => images.forget(handle),
      dispose() {
        images.destroy();
        records.destroy();
      },
    };
  },
};

/** Draws `Decal`s. A game that names that component has it. */
export const decalsFeature: Feature = /* @__PURE__ */ effectFeature(DECALS);

/** Switches or tunes the drawing of `Decal`s, which needs no listing otherwise. */
export function decals(options: EffectOptions<DecalSettings> = {}): Effect<DecalSettings> {
  return effectOf(DECALS, options);
}
