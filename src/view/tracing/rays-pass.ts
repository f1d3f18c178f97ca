import type { EffectContext } from '../effects/index.ts';
import type { BindGroup, BindingResource, ColorFormat, ComputePipeline, Dispatch } from '../gpu/index.ts';
import type { Target } from '../graph/index.ts';
import { lensOf, sizeAt, texturesOf } from '../lens/index.ts';
import { uniforms } from '../post/index.ts';
import type { Uploaded } from './traced-scene.ts';

/** Every tracing shader has workgroups of this many pixels each way. */
const TILE = 8;

/** With these, one pipeline shades any material. */
export const EVERY_LAYER = { CLEARCOAT: true, SHEEN: true } as const;

export function tilesOver({ width, height }: Pick<Target, 'width' | 'height'>): Dispatch['workgroups'] {
  return [Math.ceil(width / TILE), Math.ceil(height / TILE)];
}

interface RaysPass {
  /** Its shader imports locate.wesl, and writes `found`. If it is given more groups, they are the mesh shader's. */
  readonly pipeline: ComputePipeline;
  readonly uploaded: Uploaded;
  readonly format: ColorFormat;
  /** Pixels along a side of a texel of `found`. */
  readonly stride: number;
  readonly settings: readonly [number, number];
}

/** Adds a pass that casts rays from what the prepass shows, and gives what they find. */
export function addRays(
  context: EffectContext,
  { pipeline, uploaded, format, stride, settings }: RaysPass,
): Target {
  const { device, graph, keep } = context;
  const { eye, layers } = context.viewpoint;
  const { label, shader, groups: layouts } = pipeline.descriptor;
  const { depth: sceneDepth, normals } = context.prepass();
  const found = graph.create({ label, format, storage: true, ...sizeAt(context, stride) });
  const lens = lensOf(context, stride);
  const viewer = uniforms(
    context,
    [pipeline],
    [eye.x, eye.y, eye.z, 0, layers & 0xffff, layers >>> 16, ...settings],
  );
  graph.addPass({
    name: label!,
    reads: [sceneDepth, normals, ...(layouts ? context.lightReads : [])],
    colors: [{ target: found }],
    dispatch() {
      const layout = shader.groups[0]!;
      const textures = texturesOf({ sceneDepth, normals, found });
      const resources: Record<string, BindingResource> = { ...uploaded.resources, lens, viewer, ...textures };
      const key = [layout, ...Object.values(resources)];
      const groups: BindGroup[] = [keep(key, () => device.createBindGroup({ label, layout, resources }))];
      if (layouts) context.light({ setBindGroup: (index, group) => void (groups[index] = group) });
      device.dispatch({ pipeline, groups, workgroups: tilesOver(found) });
    },
  });
  return found;
}
