import type { CompiledShader, GroupLayout } from '../gpu/index.ts';

/** What both back ends let one stage read. */
const TEXTURES_PER_STAGE = 16;
/** The mesh shader's groups that effects add to, and that holds a material's maps. */
export const EFFECT_GROUP = 2;
const MAP_GROUP = 3;
/** The maps that give way to effects' textures, in the order in which they do. */
const YIELDING_MAPS = ['map9', 'map8', 'map7', 'map6'];

/** Which parts of a gated shader are in use. */
export interface Fitting {
  readonly gates: ReadonlySet<string>;
  /** The names of the bindings that are left out. */
  readonly dropped: ReadonlySet<string>;
}

export function fittingOf(
  plain: CompiledShader,
  gated: CompiledShader,
  gates: readonly string[],
  bindings: readonly string[],
): Fitting {
  const kept = new Set([...plain.groups[EFFECT_GROUP]!.map(({ name }) => name), ...bindings]);
  if (gates.includes('WITH_SCREEN') || gates.includes('WITH_TRANSMISSION')) kept.add('screen');
  const unused = gated.groups[EFFECT_GROUP]!.map(({ name }) => name).filter((name) => !kept.has(name));
  const textures = gated.groups
    .flat()
    .filter((each) => each.kind === 'texture' && each.stage !== 'vertex' && !unused.includes(each.name));
  const mapsLost = Math.max(textures.length - TEXTURES_PER_STAGE, 0);
  const mapGates = YIELDING_MAPS.slice(mapsLost).map((name) => `WITH_${name.toUpperCase()}`);
  return {
    gates: new Set([...gates, ...mapGates]),
    dropped: new Set([...unused, ...YIELDING_MAPS.slice(0, mapsLost)]),
  };
}

/**
 * Settles every gate of a shader. WebGPU wants a binding for whatever the code names, even behind a false constant, so
 * there the blocks of closed gates are emptied. WebGL2's compilers drop such blocks themselves.
 */
export function fitted(shader: CompiledShader, { gates, dropped }: Fitting): CompiledShader {
  const withoutDropped = (layout: GroupLayout, group: number): GroupLayout =>
    group === EFFECT_GROUP || group === MAP_GROUP ? layout.filter(({ name }) => !dropped.has(name)) : layout;
  const groups = shader.groups.map(withoutDropped);
  const isBound = ([group, binding]: readonly [number, number]): boolean =>
    groups[group]!.some((each) => each.binding === binding);
  const settle = (constant: string, id: string): string => {
    const name = shader.constants[+id]!;
    return name.startsWith('WITH_') ? `(@${id}=${+gates.has(name)}` : constant;
  };
  return {
    ...shader,
    groups,
    wgsl: emptied(shader.wgsl, gates).replace(
      /override (WITH_\w+)[^;]*/g,
      (_all, gate: string) => `override ${gate}=${gates.has(gate)}`,
    ),
    entries: shader.entries.map(({ glsl, ...entry }) => ({
      ...entry,
      glsl: glsl && {
        source: glsl.blocks
          .filter(({ buffer }) => !isBound(buffer))
          .reduce(asVariable, glsl.source.replace(/\(@(\d+)=[^)]+/g, settle)),
        blocks: glsl.blocks.filter(({ buffer }) => isBound(buffer)),
        textures: glsl.textures.filter(({ texture }) => isBound(texture)),
      },
    })),
  };
}

/** WebGL2 wants a buffer for every uniform block that is declared, even one that nothing reads. */
function asVariable(glsl: string, { name }: { readonly name: string }): string {
  return glsl.replace(new RegExp(String.raw`layout\(std140\) ?uniform ${name}\{([^}]*)\};`), '$1');
}

function emptied(wgsl: string, open: ReadonlySet<string>): string {
  let text = '';
  let from = 0;
  for (const { index, 0: head, 1: gate } of wgsl.matchAll(/\bif[ (](WITH_\w+)\)?\{/g)) {
    if (index < from || open.has(gate!)) continue;
    text += wgsl.slice(from, index + head.length);
    from = index + head.length;
    let depth = 1;
    while (depth > 1 || wgsl[from] !== '}') {
      if (wgsl[from] === '{') depth++;
      else if (wgsl[from] === '}') depth--;
      from++;
    }
  }
  return text + wgsl.slice(from);
}
