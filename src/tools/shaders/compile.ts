import { basename } from 'node:path';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { translateStage } from './glsl.ts';
import { link, type LinkRequest, MEND_SHADER } from './link.ts';
import { minify } from './minify.ts';
import { loadTranslator } from './naga.ts';
import { reflect } from './reflect.ts';

export interface ShaderRequest extends LinkRequest {
  /** Default: the root's file name. */
  readonly label?: string;
}

/**
 * Links WESL modules and translates them for every back end.
 *
 *     await compileShader({ root: 'sprite.wesl', modules: { custom: 'glow.wesl' }, conditions: { CUSTOM: true } });
 */
export async function compileShader(request: ShaderRequest): Promise<CompiledShader> {
  const [linked, translator] = await Promise.all([link(request), loadTranslator()]);
  const { wgsl, refuse } = linked;

  const fault = translator.faultIn(wgsl);
  if (fault) refuse(fault.offset, 'shader-invalid', `${fault.message.replace(/\.$/, '')}.`, MEND_SHADER);
  const override = wgsl.search(/\boverride\b/);
  if (override >= 0)
    refuse(override, 'shader-unsupported', 'WebGL2 has no override.', 'Use const, @if or a uniform.');

  const { groups, entries } = await reflect(linked);
  const translation = { wgsl, groups, translator, refuse };
  return {
    label: request.label ?? basename(linked.file),
    wgsl: minify(wgsl),
    entries: entries.map((entry) => {
      const glsl = entry.stage !== 'compute' && translateStage(translation, entry.stage, entry.name);
      return glsl ? { ...entry, glsl } : entry;
    }),
    groups,
  };
}
