import type {
  ComputePipeline,
  ComputePipelineDescriptor,
  Pipeline,
  PipelineDescriptor,
  ShaderStages,
} from '../pipeline.ts';
import type { BindGroup, BindGroupDescriptor, GpuBuffer, Sampler, Texture } from '../resources.ts';
import type { Binding, CompiledShader, GroupLayout } from '../shader.ts';
import { type Bound, constantValues, findEntry, renderStages } from '../shared/stages.ts';

export type WebGpuBuffer = GpuBuffer & { readonly handle: GPUBuffer };
export type WebGpuSampler = Sampler & { readonly handle: GPUSampler };
export type WebGpuBindGroup = BindGroup & { readonly handle: GPUBindGroup; readonly dynamicCount: number };
export type WebGpuPipeline = Pipeline & {
  readonly handle: GPURenderPipeline;
  /** By group: an empty one where the layout is empty, which not every browser lets go unbound. */
  readonly fillers: readonly (Pick<WebGpuBindGroup, 'handle' | 'dynamicCount'> | undefined)[];
};
export type WebGpuComputePipeline = ComputePipeline & { readonly handle: GPUComputePipeline };
export type WebGpuTexture = Texture & {
  readonly handle: GPUTexture;
  /** Of single layers and levels, made when first needed. */
  readonly views: GPUTextureView[];
};
export type WebGpuBound = Bound<WebGpuBuffer | WebGpuTexture | WebGpuSampler>;

export function viewOf(texture: WebGpuTexture, layer = 0, mipLevel = 0): GPUTextureView {
  return (texture.views[layer * texture.mipLevels + mipLevel] ??= texture.handle.createView({
    dimension: '2d',
    baseArrayLayer: layer,
    baseMipLevel: mipLevel,
    mipLevelCount: 1,
  }));
}

/** Makes what follows from shaders, sharing modules and layouts. */
export class ShaderObjects {
  readonly #gpu: GPUDevice;
  readonly #modules = new WeakMap<CompiledShader, GPUShaderModule>();
  readonly #layouts = new WeakMap<GroupLayout, GPUBindGroupLayout>();

  constructor(gpu: GPUDevice) {
    this.#gpu = gpu;
  }

  bindGroup({ label, layout }: BindGroupDescriptor, bound: readonly WebGpuBound[]): GPUBindGroup {
    const entries = bound.map((each) => ({ binding: each.binding.binding, resource: resourceOf(each) }));
    return this.#gpu.createBindGroup({ label, layout: this.#groupLayout(layout), entries });
  }

  pipeline(descriptor: PipelineDescriptor): GPURenderPipeline {
    const {
      label,
      vertexLayouts = [],
      colorFormats,
      depthFormat,
      blend,
      colorMask,
      depth,
      stencil,
    } = descriptor;
    const { cull, frontFace, topology, stripIndexFormat, sampleCount } = descriptor;
    const [vertex, fragment] = renderStages(descriptor);
    const module = this.#module(descriptor.shader);
    const constants = constantValues(descriptor);
    return this.#gpu.createRenderPipeline({
      label,
      layout: this.#pipelineLayout(descriptor),
      vertex: {
        module,
        entryPoint: vertex.name,
        constants,
        buffers: vertexLayouts.map(({ stride, step, attributes }) => ({
          arrayStride: stride,
          stepMode: step,
          attributes: attributes.map(({ location, format, offset }) => ({
            shaderLocation: location,
            format,
            offset,
          })),
        })),
      },
      fragment: fragment && {
        module,
        entryPoint: fragment.name,
        constants,
        targets: colorFormats.map((format) => ({ format, blend, writeMask: colorMask })),
      },
      depthStencil: depthFormat && {
        format: depthFormat,
        depthCompare: depth?.compare ?? 'always',
        depthWriteEnabled: depth?.write ?? false,
        depthBias: depth?.bias,
        depthBiasSlopeScale: depth?.biasSlopeScale,
        stencilFront: stencil,
        stencilBack: stencil?.back ?? stencil,
        stencilReadMask: stencil?.readMask,
        stencilWriteMask: stencil?.writeMask,
      },
      primitive: { topology, stripIndexFormat, cullMode: cull, frontFace },
      multisample: { count: sampleCount },
    });
  }

  fillers({ shader, groups = shader.groups }: ShaderStages): WebGpuPipeline['fillers'] {
    return groups.map((layout) =>
      layout.length > 0
        ? undefined
        : { handle: this.bindGroup({ layout, resources: {} }, []), dynamicCount: 0 },
    );
  }

  computePipeline(descriptor: ComputePipelineDescriptor): GPUComputePipeline {
    const { label, shader, entry } = descriptor;
    const compute = {
      module: this.#module(shader),
      entryPoint: findEntry(shader, 'compute', entry).name,
      constants: constantValues(descriptor),
    };
    return this.#gpu.createComputePipeline({ label, layout: this.#pipelineLayout(descriptor), compute });
  }

  #module(shader: CompiledShader): GPUShaderModule {
    const module =
      this.#modules.get(shader) ?? this.#gpu.createShaderModule({ label: shader.label, code: shader.wgsl });
    this.#modules.set(shader, module);
    return module;
  }

  #groupLayout(group: GroupLayout): GPUBindGroupLayout {
    const layout =
      this.#layouts.get(group) ?? this.#gpu.createBindGroupLayout({ entries: group.map(layoutEntry) });
    this.#layouts.set(group, layout);
    return layout;
  }

  #pipelineLayout({ shader, groups = shader.groups }: ShaderStages): GPUPipelineLayout {
    return this.#gpu.createPipelineLayout({
      bindGroupLayouts: groups.map((group) => this.#groupLayout(group)),
    });
  }
}

/** Every stage sees every binding that it may, so that a group fits any shader with its layout. */
function layoutEntry(described: Binding): GPUBindGroupLayoutEntry {
  const written = {
    binding: described.binding,
    visibility: GPUShaderStage.FRAGMENT | GPUShaderStage.COMPUTE,
  };
  const read = { ...written, visibility: written.visibility | GPUShaderStage.VERTEX };
  switch (described.kind) {
    case 'uniform':
      return { ...read, buffer: { hasDynamicOffset: described.dynamic } };
    case 'storage':
      return described.writable
        ? { ...written, buffer: { type: 'storage' } }
        : { ...read, buffer: { type: 'read-only-storage' } };
    case 'texture':
      return {
        ...read,
        ...(described.stage && {
          visibility: described.stage === 'vertex' ? GPUShaderStage.VERTEX : written.visibility,
        }),
        texture: { sampleType: described.sampleType, viewDimension: described.dimension },
      };
    case 'sampler':
      return { ...read, sampler: { type: described.type } };
    case 'storage-texture':
      return { ...written, storageTexture: { format: described.format, viewDimension: described.dimension } };
  }
}

function resourceOf({ binding, resource, offset, mipLevel, mipLevels }: WebGpuBound): GPUBindingResource {
  if ('usage' in resource) {
    return {
      buffer: resource.handle,
      offset,
      size: binding.kind === 'uniform' ? binding.layout.size : undefined,
    };
  }
  if ('descriptor' in resource) return resource.handle;
  return resource.handle.createView({
    dimension: resource.dimension,
    aspect: resource.format === 'depth24plus-stencil8' ? 'depth-only' : 'all',
    baseMipLevel: mipLevel,
    mipLevelCount: binding.kind === 'texture' ? mipLevels : 1,
  });
}
