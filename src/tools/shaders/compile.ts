import { basename } from 'node:path';
import type { CompiledShader } from '../../view/gpu/index.ts';
import { translateStage } from './glsl.ts';
import { link, type LinkRequest, MEND_SHADER } from './link.ts';
import { loadTranslator } from './naga.ts';
import { declarationOf } from './outline.ts';
import { findOverrides, numberOverrides } from './overrides.ts';
import { reflect } from './reflect.ts';
import { shrinkGlsl } from './shrink/glsl.ts';
import { shrinkWgsl } from './shrink/wgsl.ts';
import { keepTexturesToStages } from './visibility.ts';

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

  const overrides = findOverrides(linked);
  const reflection = await reflect(linked);
  const translation = {
    wgsl,
    groups: reflection.groups,
    overrides,
    translator,
    refuse,
    checkedCalls: new Set<number>(),
  };
  const entries = reflection.entries.map((entry) => {
    const glsl = entry.stage !== 'compute' && translateStage(translation, entry.stage, entry.name);
    return glsl ? { ...entry, glsl } : entry;
  });
  const groups = keepTexturesToStages(reflection.groups, entries, (name) =>
    linked.attributesAt(declarationOf(wgsl, name)).includes('anystage'),
  );
  const sources = shrinkGlsl(entries.map(({ glsl }) => glsl?.source ?? ''));
  return {
    label: request.label ?? basename(linked.file),
    wgsl: shrinkWgsl(
      numberOverrides(wgsl, overrides),
      entries.map(({ name }) => name),
    ),
    entries: entries.map((entry, index) =>
      entry.glsl ? { ...entry, glsl: { ...entry.glsl, source: sources[index]! } } : entry,
    ),
    groups: groups.map((group) =>
      group.map((binding) => ({ ...binding, name: linked.nameAt(declarationOf(wgsl, binding.name)) })),
    ),
    constants: overrides.map(({ givenName }) => givenName),
  };
}
