import { DEVELOPMENT } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import { suggest } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Color, type Vec4 } from '../../core/math/index.ts';
import type { CompiledShader, DataLayout, Pipeline } from '../gpu/index.ts';
import { cover, uniforms } from './cover.ts';
import type { PassContext, PassFunction, PassTools } from './game-pass.ts';

/** By the names in the file's `struct Params`. A colour such as `'#f80'` arrives linear, and what is left out is 0. */
export type PassParams = Readonly<Record<string, number | string | Readonly<Partial<Vec4>>>>;

/**
 * A pass that runs a `.pass.wesl` file. `params` is read each frame, so a change to it shows.
 *
 *     view3({ passes: [shaderPass(content.vignette, { strength: 0.4 })] });
 */
export function shaderPass(handle: AssetHandle<'pass'>, params: PassParams = {}): PassFunction {
  function pipelineOf({ device, format, assets, keep }: PassTools): Pipeline | undefined {
    const shader = assets.get(handle) as CompiledShader | undefined;
    return (
      shader &&
      keep([handle, shader, format], () => device.createPipeline({ shader, colorFormats: [format] }))
    );
  }

  const add = (context: PassContext) => {
    const { graph, color, format, viewpoint, time, log } = context;
    const pipeline = pipelineOf(context);
    if (!pipeline) {
      const message = `The pass "${handle.name}" is left out, since it is not loaded. Load its bundle.`;
      return log.warnOnce(message, { code: 'pass-not-loaded' });
    }
    const bindings = pipeline.descriptor.shader.groups[0]!;
    const declared = bindings.find(({ name }) => name === 'passParams');
    const layout = declared?.kind === 'uniform' ? declared.layout : undefined;
    if (DEVELOPMENT) checkNames(handle, params, layout, log);
    const passParams =
      layout && uniforms(context, [handle, layout, params], packed(handle, params, layout, log));
    const lens = [10, 11, 14, 15].map((index) => viewpoint.projection[index]!);
    const passFrame = uniforms(context, [shaderPass], [...lens, time]);
    const depth = bindings.some(({ name }) => name === 'sceneDepth') ? context.depth() : undefined;
    const target = graph.create({ label: handle.name, format, width: color.width, height: color.height });
    graph.addPass({
      name: handle.name,
      reads: depth ? [color, depth] : [color],
      colors: [{ target }],
      draw: (pass) =>
        cover(context, pass, pipeline, {
          passFrame,
          passParams,
          sceneColor: color.texture,
          sceneDepth: depth?.texture,
        }),
    });
    return target;
  };
  return Object.assign(Object.defineProperty(add, 'name', { value: handle.name }), { warm: pipelineOf });
}

function packed(
  handle: AssetHandle,
  params: PassParams,
  { size, members = [] }: DataLayout,
  log: Log,
): number[] {
  const values = Array.from({ length: size / 4 }, () => 0);
  for (const member of members) {
    const given = params[member.name];
    if (given === undefined) continue;
    const parts = partsOf(given).slice(0, member.size / 4);
    const fits = (typeof given === 'number') === (member.type === 'f32');
    if (fits && parts.every((part) => Number.isFinite(Math.fround(part)))) {
      values.splice(member.offset / 4, parts.length, ...parts);
      continue;
    }
    const wanted = member.type === 'f32' ? 'a finite number' : 'a colour such as "#f80", or { x, y, z, w }';
    log.warnOnce(`"${member.name}" of the pass "${handle.name}" is taken as 0. Give it ${wanted}.`, {
      code: 'param-invalid',
    });
  }
  return values;
}

function partsOf(value: PassParams[string]): number[] {
  if (typeof value === 'number') return [value];
  if (typeof value === 'string') {
    const { r, g, b, a } = Color.toLinear(Color.parse(value));
    return [r, g, b, a];
  }
  const { x = 0, y = 0, z = 0, w = 0 } = value;
  return 'x' in value || 'y' in value || 'z' in value || 'w' in value ? [x, y, z, w] : [NaN];
}

function checkNames(handle: AssetHandle, params: PassParams, layout: DataLayout | undefined, log: Log): void {
  const names = layout?.members?.map(({ name }) => name) ?? [];
  for (const name of Object.keys(params)) {
    if (names.includes(name)) continue;
    const remedy = names.length > 0 ? suggest(name, names) : 'Declare it in a struct named Params.';
    log.warnOnce(`The pass "${handle.name}" has no parameter "${name}". ${remedy}`, {
      code: 'param-unknown',
    });
  }
}
