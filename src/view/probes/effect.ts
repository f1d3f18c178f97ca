import {
  effectFeature,
  effectOf,
  type Effect,
  type EffectDefinition,
  type EffectOptions,
} from '../effects/index.ts';
import type { Feature } from '../features/index.ts';
import { MOST_REFLECTIONS, MOST_VOLUMES, packZones, UNIFORM_FLOATS } from './uniforms.ts';
import { Zones } from './zones.ts';

/** The settings of `bakedLight`. */
export interface BakedLightSettings {
  /** How many irradiance volumes one camera uses, up to 8. 0 switches them off. */
  readonly volumes: number;
  /** How many reflection probes one camera uses, up to 16. 0 switches them off. */
  readonly reflections: number;
}

const BAKED_LIGHT: EffectDefinition<BakedLightSettings> = {
  name: 'bakedLight',
  // Others light their own passes with it.
  order: -100,
  gates: ['WITH_PROBES'],
  bindings: ['probes', 'probeAtlas'],
  settings: {
    volumes: { initial: { low: 4, medium: 8, high: 8, ultra: 8 }, range: [0, MOST_VOLUMES], whole: true },
    reflections: {
      initial: { low: 4, medium: 8, high: 16, ultra: 16 },
      range: [0, MOST_REFLECTIONS],
      whole: true,
    },
  },
  create(tools) {
    const { device, settings } = tools;
    const zones = new Zones(tools);
    const values = new Float32Array(UNIFORM_FLOATS);
    const probes = device.createBuffer({ label: 'probes', usage: 'uniform', data: values });
    return {
      update: () => zones.update(),
      beforeScene({ viewpoint, bind }) {
        if (!zones.atlas) return;
        packZones(values, zones, viewpoint, settings);
        device.writeBuffer(probes, 0, values);
        bind({ probes, probeAtlas: zones.atlas.texture });
      },
      noteAsset: (handle) => zones.noteAsset(handle),
      dispose() {
        zones.destroy();
        probes.destroy();
      },
    };
  },
};

/** Lights meshes from irradiance volumes and reflection probes. The cooker adds it to a game that has either. */
export const bakedLightFeature: Feature = /* @__PURE__ */ effectFeature(BAKED_LIGHT);

/** Baked light needs no listing. List this to switch it, or to limit how much of it is drawn. */
export function bakedLight(options: EffectOptions<BakedLightSettings> = {}): Effect<BakedLightSettings> {
  return effectOf(BAKED_LIGHT, options);
}
