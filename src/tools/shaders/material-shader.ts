import { basename, resolve } from 'node:path';
import { fail, TickwrightError } from '../../core/errors/index.ts';
import { STANDARD_TEXELS } from '../../core/assets/index.ts';
import type { CustomMaterial } from '../../view/materials/index.ts';
import { compileShader, type ShaderRequest } from './compile.ts';
import { withGates, type Gates } from './gates.ts';
import {
  type LinkRequest,
  MEND_SHADER,
  place,
  readSource,
  type Refuse,
  type ShaderSource,
  shown,
  VIEW_FOLDER,
} from './link.ts';
import { type DeclaredParam, type ParamsStruct, readParams, withoutComments } from './material-params.ts';
import { blank } from './outline.ts';

/** The functions that a material may have, with the types that each takes before `Params`. */
const HOOKS = { vertex: ['Vertex'], surface: ['Surface', 'Fragment'] } as const;

/** WebGL2 lets a map be read under any condition, so WebGPU is told to as well. */
const LENIENCY = 'diagnostic(off,derivative_uniformity);';

interface Hook {
  readonly offset: number;
  readonly takesParams: boolean;
}

/** Links a `.material.wesl` file into the shader that draws meshes, and into its twin with effects' gates: all, by default. */
export async function compileMaterial(
  source: ShaderSource,
  onFile?: LinkRequest['onFile'],
  gates?: Gates,
): Promise<CustomMaterial> {
  const file = resolve(typeof source === 'string' ? source : source.file);
  const text = readSource(source);
  const code = withoutComments(text);
  const refuse: Refuse = (offset, errorCode, problem, remedy) =>
    fail(errorCode, `${place(file, text, offset)}: ${problem}`, remedy);
  const struct = readParams(code, refuse);
  const [vertex, surface] = (['vertex', 'surface'] as const).map((name) =>
    findHook(code, name, !!struct, refuse),
  );
  const misnamed = surface ? -1 : code.search(/\bfn\s+(?:fragment|shade)\s*\(/);
  if (misnamed >= 0 && !/\b(?:fragment|shade)\s*\(/.test(code.replace(/\bfn\s+\w+/g, ''))) {
    const remedy = `A material colours its pixels in "${signatureOf('surface', !!struct)}".`;
    refuse(misnamed, 'shader-invalid', 'Nothing calls this function.', remedy);
  }
  if (!vertex && !surface) {
    const remedy = `Write "${signatureOf('surface', !!struct)}", or "${signatureOf('vertex', !!struct)}".`;
    refuse(0, 'shader-invalid', 'It has neither a vertex nor a surface function.', remedy);
  }

  const ownFiles = new Map([[file, code]]);
  const glue = resolve(VIEW_FOLDER, 'materials/custom.wesl');
  const request: ShaderRequest = {
    label: basename(file),
    root: resolve(VIEW_FOLDER, 'meshes/mesh.wesl'),
    modules: {
      custom: { file: glue, text: glueOf(struct, vertex, surface) },
      material: { file, text: (struct?.attributes ?? []).reduce(blank, text) },
      tickwright: resolve(VIEW_FOLDER, 'materials/material-input.wesl'),
    },
    conditions: { CUSTOM: true },
    onFile(used) {
      if (used === glue) return;
      onFile?.(used);
      if (used.startsWith(VIEW_FOLDER)) return;
      if (used !== file) ownFiles.set(used, withoutComments(readSource(used)));
      refuseBindings(used, ownFiles.get(used)!);
    },
  };
  const shader = await compileShader(request).catch((cause: unknown) => {
    if (!(cause instanceof TickwrightError && cause.problem.startsWith(shown(VIEW_FOLDER)))) throw cause;
    // The engine's files are at fault only where a stage calls what it may not.
    const remedy = vertex
      ? "A vertex function can't discard, take derivatives or call sample: it has sampleLevel."
      : MEND_SHADER;
    return refuse(
      (vertex ?? surface)!.offset,
      cause.code,
      cause.problem.replace(/^.*?\.wesl[:\d]*: /, ''),
      remedy,
    );
  });

  const gated = await compileShader({ ...request, conditions: withGates({ ...gates, CUSTOM: true }) });
  const mentions = (pattern: RegExp): boolean => [...ownFiles.values()].some((own) => pattern.test(own));
  return {
    shader: { ...shader, wgsl: LENIENCY + shader.wgsl, gated: { ...gated, wgsl: LENIENCY + gated.wgsl } },
    params: (struct?.params ?? []).map(({ name, type, at, initial, srgb }) => ({
      name,
      type,
      at,
      initial,
      srgb,
    })),
    texels: struct?.texels ?? 0,
    displaces: vertex !== undefined,
    discards: mentions(/\bdiscard\b/),
    readsTime: mentions(/\.\s*time\b/),
    clearcoat: mentions(/\.clearcoat\b/),
    sheen: mentions(/\.sheenColor\b/),
  };
}

function signatureOf(name: keyof typeof HOOKS, hasParams: boolean): string {
  const types = [...HOOKS[name], ...(hasParams ? ['Params'] : [])];
  return `fn ${name}(${types.map((type) => `${type.toLowerCase()}: ${type}`).join(', ')}) -> ${types[0]}`;
}

function findHook(
  code: string,
  name: keyof typeof HOOKS,
  hasParams: boolean,
  refuse: Refuse,
): Hook | undefined {
  const found = new RegExp(String.raw`\bfn\s+${name}\s*\(([^)]*)\)([^{]*)`).exec(code);
  if (!found) return undefined;
  const typeIn = (part: string): string | undefined => /(\w+)\s*$/.exec(part)?.[1];
  const types = found[1]!.split(',').map(typeIn).filter(Boolean);
  const takesParams = hasParams && types.at(-1) === 'Params';
  const wanted = HOOKS[name];
  if (
    (takesParams ? types.slice(0, -1) : types).join() !== wanted.join() ||
    typeIn(found[2]!) !== wanted[0]
  ) {
    const remedy = `Write "${signatureOf(name, hasParams)}".`;
    refuse(found.index, 'shader-invalid', `The ${name} function takes or returns the wrong types.`, remedy);
  }
  return { offset: found.index, takesParams };
}

function refuseBindings(file: string, code: string): void {
  const at = code.search(/@(?:group|binding)\b/);
  if (at < 0) return;
  const problem = `${place(file, code, at)}: A material can't declare a binding, since nothing would fill it.`;
  fail('shader-unsupported', problem, 'Put numbers and images in a struct named Params.');
}

/** The module that surface.wesl imports: it reads the parameters from a record, and calls the game's functions. */
function glueOf(
  struct: ParamsStruct | undefined,
  vertex: Hook | undefined,
  surface: Hook | undefined,
): string {
  const last = (hook: Hook): string => (hook.takesParams ? ', paramsAt(at)' : '');
  const reads = Array.from(
    { length: struct?.texels ?? 0 },
    (_, texel) => `let texel${texel} = floats(records, at + ${STANDARD_TEXELS + texel}u);`,
  );
  const reader = `fn paramsAt(at: u32) -> material::Params {
    ${reads.join('\n')}
    return material::Params(${struct?.params.map(valueOf).join(', ')});
  }`;
  return `import tickwright::{Fragment, Surface, Vertex};
    import super::maps::records;
    import super::super::render::table::floats;
    ${struct ? reader : ''}
    fn customVertex(given: Vertex, at: u32) -> Vertex {
      return ${vertex ? `material::vertex(given${last(vertex)})` : 'given'};
    }
    fn customSurface(given: Surface, fragment: Fragment, at: u32) -> Surface {
      return ${surface ? `material::surface(given, fragment${last(surface)})` : 'given'};
    }`;
}

function valueOf({ type, at, initial, shaderType }: DeclaredParam): string {
  if (type === 'image') return `${at}u`;
  return `${shaderType}(texel${at >> 2}.${'xyzw'.slice(at % 4, (at % 4) + initial.length)})`;
}
