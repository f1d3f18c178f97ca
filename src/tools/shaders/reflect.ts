import type { ArrayInfo, StructInfo, TemplateInfo, TypeInfo, VariableInfo } from 'wgsl_reflect';
import type {
  Binding,
  DataLayout,
  GroupLayout,
  ShaderEntry,
  TextureDimension,
  TextureFormat,
} from '../../view/gpu/index.ts';
import type { Linked } from './link.ts';
import { messageOf, suggest } from '../../core/errors/index.ts';
import { blank, declarationOf, outline } from './outline.ts';

const MAX_GROUPS = 4;
const STORAGE_FORMATS: readonly TextureFormat[] = [
  'rgba8unorm',
  'rgba16float',
  'rgba32float',
  'r32uint',
  'rgba32uint',
];
const DIMENSIONS: Record<string, TextureDimension> = { '2d': '2d', '2d_array': '2d-array', cube: 'cube' };

/** The bindings and entry points of valid WGSL. */
export async function reflect({
  wgsl,
  refuse,
  attributesAt,
}: Linked): Promise<{ groups: GroupLayout[]; entries: ShaderEntry[] }> {
  const { uniforms, storage, textures, samplers, entry } = await declarationsOf(wgsl, refuse);

  function unsupported(variable: VariableInfo, problem: string, remedy: string): never {
    return refuse(
      declarationOf(wgsl, variable.name),
      'shader-unsupported',
      `"${variable.name}" ${problem}`,
      remedy,
    );
  }

  /** Whether it has the one attribute of ours that suits it, which tells a layout what WGSL cannot. */
  function isMarked(variable: VariableInfo): boolean {
    const mark = uniforms.includes(variable) ? 'dynamic' : 'unfilterable';
    const marks = storage.includes(variable) ? [] : [mark];
    const attributes = attributesAt(declarationOf(wgsl, variable.name));
    const stray = attributes.find(
      (name) => !['group', 'binding', 'if', 'elif', 'else', 'anystage', ...marks].includes(name),
    );
    if (stray) unsupported(variable, `cannot be @${stray}.`, suggest(stray, marks));
    return attributes.includes(mark);
  }

  function describe(variable: VariableInfo): Binding {
    const { name, binding, type } = variable;
    const marked = isMarked(variable);
    if (uniforms.includes(variable))
      return { name, binding, kind: 'uniform', dynamic: marked, layout: layoutOf(type) };
    if (samplers.includes(variable)) {
      const plain = marked ? 'non-filtering' : 'filtering';
      return { name, binding, kind: 'sampler', type: type.name === 'sampler' ? plain : 'comparison' };
    }
    if (!type.name.startsWith('texture_')) {
      return {
        name,
        binding,
        kind: 'storage',
        writable: variable.access === 'read_write',
        layout: layoutOf(type),
      };
    }
    const [, family, shape = ''] = /^texture_(depth_|storage_)?(.*)/.exec(type.name)!;
    const dimension = DIMENSIONS[shape];
    const { format: texel, access } = type as TemplateInfo;
    if (dimension && family === 'depth_')
      return { name, binding, kind: 'texture', dimension, sampleType: 'depth' };
    if (dimension && family === 'storage_') {
      const format = STORAGE_FORMATS.find((known) => known === texel?.name);
      if (format && access === 'write') return { name, binding, kind: 'storage-texture', dimension, format };
      const remedy = `Use "write" access and one of ${STORAGE_FORMATS.join(', ')}.`;
      return unsupported(variable, 'is a kind of storage texture that the engine lacks.', remedy);
    }
    if (!dimension || texel?.name === 'i32') {
      const remedy = 'Use a 2d, 2d_array or cube texture of f32, u32 or depth.';
      return unsupported(variable, 'is a kind of texture that the engine lacks.', remedy);
    }
    const float = marked ? 'unfilterable-float' : 'float';
    return { name, binding, kind: 'texture', dimension, sampleType: texel?.name === 'u32' ? 'uint' : float };
  }

  const groups: Binding[][] = [];
  for (const variable of [...uniforms, ...storage, ...textures, ...samplers].toSorted(
    (a, b) => a.binding - b.binding,
  )) {
    if (variable.group >= MAX_GROUPS)
      unsupported(variable, `is in group ${variable.group}.`, 'Use groups 0 to 3.');
    while (groups.length <= variable.group) groups.push([]);
    const group = groups[variable.group]!;
    const rival = group.find(({ binding }) => binding === variable.binding);
    if (rival)
      unsupported(variable, `has the same group and binding as "${rival.name}".`, 'Give it its own.');
    group.push(describe(variable));
  }

  const entries = (['vertex', 'fragment', 'compute'] as const).flatMap((stage) =>
    entry[stage].map(({ name, inputs }): ShaderEntry => {
      if (stage !== 'vertex') return { name, stage };
      const located = inputs
        .filter((input) => input.locationType === 'location')
        .map((input) => ({
          name: input.name,
          location: Number(input.location),
          type: shortName(input.type!),
        }));
      return { name, stage, inputs: located };
    }),
  );
  return { groups, entries };
}

/** The reflector reserves some names that WGSL doesn't, such as `read`. */
async function declarationsOf(wgsl: string, refuse: Linked['refuse']) {
  const { WgslReflect } = await import('wgsl_reflect/wgsl_reflect.module.js');
  const declarations = withoutBodies(wgsl);
  try {
    return new WgslReflect(declarations);
  } catch (cause) {
    const [, problem, line] = /^(.*?)\.* Line: (\d+)/.exec(messageOf(cause)) ?? [];
    if (!line) throw cause;
    const offset = declarations.split('\n', +line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    return refuse(
      offset,
      'shader-unsupported',
      `${problem}.`,
      'Rename whatever is called by a word of the language.',
    );
  }
}

/** Only declarations are needed, and the reflector's parser rejects valid statements such as `if (a) == b {`. */
function withoutBodies(wgsl: string): string {
  const bodies = [...outline(wgsl).values()].map(({ start, end }) => ({
    start: wgsl.indexOf('{', start) + 1,
    end: end - 1,
  }));
  return bodies.reduce(blank, wgsl);
}

function layoutOf(type: TypeInfo): DataLayout {
  const { size } = type;
  if (type.isStruct) {
    const members = (type as StructInfo).members.map(({ name, offset, type: member }) => ({
      name,
      offset,
      ...layoutOf(member),
    }));
    return { type: 'struct', size, members };
  }
  if (!type.isArray) return { type: shortName(type), size };
  const { format, count, stride } = type as ArrayInfo;
  return { type: 'array', size, count, stride, element: layoutOf(format) };
}

/** `vec2<f32>` and `vec2f` are both `vec2f`, and `atomic<u32>` is `u32`. */
function shortName(type: TypeInfo): string {
  const scalar = (type as TemplateInfo).format?.name;
  if (!scalar) return type.name;
  if (type.name === 'atomic') return scalar;
  return /\d$/.test(type.name) ? type.name + scalar[0] : type.name;
}
