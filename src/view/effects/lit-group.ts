import type { BindGroup, Binding, BindingResource, GpuBuffer, GroupLayout, Texture } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import type { PassTools } from '../post/index.ts';

export type Bound = Readonly<Record<string, BindingResource | Target>>;

export function isTarget(resource: BindingResource | Target): resource is Target {
  return 'sampleCount' in resource && !('destroy' in resource);
}

/** Makes the mesh shader's group 2, from the surroundings and whatever effects have bound. */
export class LitGroups {
  readonly #tools: PassTools;
  readonly #layout: GroupLayout;
  /** For each binding that an effect may leave empty. */
  readonly #blanks = new Map<string, GpuBuffer | Texture>();

  constructor(tools: PassTools, layout: GroupLayout, plain: GroupLayout) {
    this.#tools = tools;
    this.#layout = layout;
    for (const binding of layout)
      if (!plain.some(({ name }) => name === binding.name))
        this.#blanks.set(binding.name, this.#blank(binding));
  }

  /** Call it in the `draw` of a pass that reads the targets among them. */
  of(bound: Bound): BindGroup {
    const { device, keep } = this.#tools;
    const layout = this.#layout;
    const key = layout.map(({ name }) => {
      const resource = bound[name] ?? this.#blanks.get(name)!;
      return isTarget(resource) ? resource.texture : resource;
    });
    return keep([layout, ...key], () => {
      const resources = Object.fromEntries(layout.map(({ name }, nth) => [name, key[nth]]));
      return device.createBindGroup({ label: 'surroundings and effects', layout, resources });
    });
  }

  destroy(): void {
    for (const blank of this.#blanks.values()) blank.destroy();
  }

  #blank(binding: Binding): GpuBuffer | Texture {
    const { device } = this.#tools;
    const label = `no ${binding.name}`;
    if ('layout' in binding)
      return device.createBuffer({ label, usage: 'uniform', size: binding.layout.size });
    const { dimension, sampleType } = binding as Binding & { kind: 'texture' };
    const format = sampleType === 'uint' ? 'rgba32uint' : 'rgba8unorm';
    return device.createTexture({ label, format, dimension, width: 1, height: 1 });
  }
}
