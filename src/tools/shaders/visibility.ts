import type { GroupLayout, ShaderEntry } from '../../view/gpu/index.ts';

/** What both back ends guarantee. WebGPU counts all that a stage could see, whether or not it looks. */
const TEXTURES_PER_STAGE = 16;

/** Where there are more textures than one stage may see, keeps each to the stage that reads it. */
export function keepTexturesToStages(
  groups: readonly GroupLayout[],
  entries: readonly ShaderEntry[],
  isForAnyStage: (name: string) => boolean,
): readonly GroupLayout[] {
  if (groups.flat().filter(({ kind }) => kind === 'texture').length <= TEXTURES_PER_STAGE) return groups;
  return groups.map((layout, group) =>
    layout.map((binding) => {
      if (binding.kind !== 'texture' || isForAnyStage(binding.name)) return binding;
      const readers = entries.filter(
        ({ glsl }) =>
          !glsl ||
          glsl.textures.some(({ texture }) => texture[0] === group && texture[1] === binding.binding),
      );
      const stage = (['vertex', 'fragment'] as const).find((only) =>
        readers.every((reader) => reader.stage === only),
      );
      return stage ? { ...binding, stage } : binding;
    }),
  );
}
