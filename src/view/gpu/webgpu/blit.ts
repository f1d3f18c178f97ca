/** `shrink` makes a mip. The other two show linear light on a canvas, which holds encoded values. */
export type BlitKind = 'shrink' | 'opaque' | 'translucent';

// A page multiplies encoded colour by alpha, so `translucent` divides in linear light and multiplies
// again after encoding. Light added beyond alpha raises it, since a canvas cannot hold that.
const SHADER = `@group(0)@binding(0)var t:texture_2d<f32>;@group(0)@binding(1)var s:sampler;
struct V{@builtin(position)p:vec4f,@location(0)uv:vec2f}
@vertex fn cover(@builtin(vertex_index)i:u32)->V{let uv=vec2f(f32(i&1),f32(i>>1))*2;return V(vec4f(uv.x*2-1,1-uv.y*2,0,1),uv);}
fn encode(c:vec3f)->vec3f{return select(1.055*pow(c,vec3f(1/2.4))-.055,12.92*c,c<vec3f(.0031308));}
@fragment fn shrink(v:V)->@location(0)vec4f{return textureSample(t,s,v.uv);}
@fragment fn opaque(v:V)->@location(0)vec4f{return vec4f(encode(textureSample(t,s,v.uv).rgb),1);}
@fragment fn translucent(v:V)->@location(0)vec4f{let c=textureSample(t,s,v.uv);
let a=max(max(c.r,c.g),max(c.b,c.a));return vec4f(encode(c.rgb/max(a,1e-6)),1)*a;}`;

/** Covers one texture with another. It serves one kind and target format. */
export class Blit {
  readonly #gpu: GPUDevice;
  readonly #pipeline: GPURenderPipeline;
  readonly #sampler: GPUSampler;
  readonly #groups = new WeakMap<GPUTextureView, GPUBindGroup>();

  constructor(gpu: GPUDevice, kind: BlitKind, format: GPUTextureFormat) {
    const module = gpu.createShaderModule({ code: SHADER });
    const fragment = { module, entryPoint: kind, targets: [{ format }] };
    this.#gpu = gpu;
    this.#pipeline = gpu.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment });
    this.#sampler = gpu.createSampler(kind === 'shrink' ? { minFilter: 'linear', magFilter: 'linear' } : {});
  }

  draw(encoder: GPUCommandEncoder, source: GPUTextureView, target: GPUTextureView): void {
    let group = this.#groups.get(source);
    if (!group) {
      const entries = [source, this.#sampler].map((resource, binding) => ({ binding, resource }));
      group = this.#gpu.createBindGroup({ layout: this.#pipeline.getBindGroupLayout(0), entries });
      this.#groups.set(source, group);
    }
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target, loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
  }
}
