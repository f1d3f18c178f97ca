import { Vec3 } from '../../core/math/index.ts';
import {
  writeIfChanged,
  type BindGroup,
  type Device,
  type GpuBuffer,
  type GroupLayout,
  type NumberArray,
  type Sampler,
  type Texture,
} from '../gpu/index.ts';
import type { Clusters } from './clusters.ts';
import { NO_SUN, type Sun } from './light.ts';
import { SHADOW_FORMAT } from './shadow-map.ts';
import type { ViewShadows } from './view-shadows.ts';
import { put, type ViewVolume } from './volumes.ts';

const vector = /* @__PURE__ */ Vec3.create();

/** What the shaders read. Every viewpoint rewrites the same buffers. */
export class LightBindings {
  readonly #device: Device;
  readonly #layout: GroupLayout;
  readonly #buffers: Record<string, GpuBuffer> = {};
  /** The textures stand in for maps that a view hasn't got, and are never read. */
  readonly #shared: { shadowSampler: Sampler; sunMaps: Texture; lampMaps: Texture };
  /** `Lighting` in lights.wesl. */
  readonly #lighting = new Float32Array(20);
  readonly #lightingInts = new Uint32Array(this.#lighting.buffer);

  constructor(device: Device, layout: GroupLayout) {
    this.#device = device;
    this.#layout = layout;
    for (const binding of layout) {
      if (binding.kind !== 'uniform') continue;
      const label = binding.name;
      this.#buffers[label] = device.createBuffer({ label, usage: 'uniform', size: binding.layout.size });
    }
    const blank = { label: 'no shadow', format: SHADOW_FORMAT, width: 1, height: 1 };
    this.#shared = {
      shadowSampler: device.createSampler({
        magFilter: 'linear',
        minFilter: 'linear',
        compare: 'greater-equal',
      }),
      sunMaps: device.createTexture({ ...blank, dimension: '2d-array' }),
      lampMaps: device.createTexture(blank),
    };
  }

  write(sun: Sun = NO_SUN, volume: ViewVolume, clusters: Clusters, view: ViewShadows): BindGroup {
    const lighting = this.#lighting;
    put(lighting, 0, sun.direction, 0);
    this.#lightingInts[3] = clusters.words;
    put(lighting, 4, sun.color, volume.isOrthographic ? 1 : 0);
    writeIfChanged(this.#device, this.#buffers.sunShadow!, view.sun.uniforms);
    // The rest of `Lighting` only finds a cluster.
    if (clusters.words > 0) {
      put(lighting, 8, Vec3.scale(volume.right, 1 / volume.halfWidth, vector), clusters.sliceStart);
      put(lighting, 12, Vec3.scale(volume.up, 1 / volume.halfHeight, vector), clusters.sliceDensity);
      put(lighting, 16, volume.forward, clusters.sliceScale);
      this.#upload('lamps', clusters.records, clusters.recordsLength);
      this.#upload('lampMasks', clusters.masks, clusters.masksLength);
    }
    writeIfChanged(this.#device, this.#buffers.lighting!, lighting);
    if (view.lamps) this.#upload('lampShadows', view.lamps.uniforms, view.lamps.uniformsLength);

    const sunMaps = view.sun.store.texture ?? this.#shared.sunMaps;
    const lampMaps = view.lamps?.store.texture ?? this.#shared.lampMaps;
    if (view.group && view.bound[0] === sunMaps && view.bound[1] === lampMaps) return view.group;
    view.group?.destroy();
    view.bound = [sunMaps, lampMaps];
    const resources = { ...this.#buffers, ...this.#shared, sunMaps, lampMaps };
    return (view.group = this.#device.createBindGroup({ label: 'lights', layout: this.#layout, resources }));
  }

  destroy(): void {
    for (const object of Object.values({ ...this.#buffers, ...this.#shared })) object.destroy();
  }

  #upload(name: string, data: NumberArray, length: number): void {
    this.#device.writeBuffer(this.#buffers[name]!, 0, data, 0, length);
  }
}
