import { asset, type AssetHandle } from '../../core/assets/index.ts';
import { component, type Addition, type Component } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Vec2, Vec3, Vec4 } from '../../core/math/index.ts';
import {
  boolean,
  color,
  entity,
  integer,
  number,
  oneOf,
  vec2,
  type ColorInit,
  type Inits,
} from '../../core/schema/index.ts';
import { ParamsSchema } from './solid-params.ts';

/** `auto` blends where the colour's alpha is below 1, and is otherwise opaque. */
export const ALPHA_MODES = ['auto', 'opaque', 'mask', 'blend', 'add'] as const;
/** `auto` repeats, but clamps a frame or a camera's picture that is neither tiled nor offset. */
export const WRAP_MODES = ['auto', 'repeat', 'clamp', 'mirror'] as const;

interface ParamInits {
  number: number;
  boolean: boolean;
  vec2: Partial<Vec2>;
  vec3: Partial<Vec3>;
  vec4: Partial<Vec4>;
  color: ColorInit;
  image: AssetHandle<'image'> | null;
}

type ParamTypes = Record<string, keyof ParamInits>;
type ParamsOf<Types extends ParamTypes> = [keyof Types] extends [never]
  ? Record<string, never>
  : { -readonly [Name in keyof Types]?: ParamInits[Types[Name]] };

/** How `#content` names a `.material.wesl` file, with the types of its parameters. */
export interface MaterialHandle<Types extends ParamTypes = ParamTypes> extends AssetHandle<'material'> {
  /** Absent at run time. */
  readonly types?: Types;
}

const fraction = (initial: number) => number(initial, { min: 0, max: 1 });

const materialFields = () => ({
  color: color(),
  metallic: fraction(0),
  roughness: fraction(0.5),
  emissive: color('#000'),
  emissiveStrength: number(1, { min: 0 }),

  /** Like every map, it multiplies the numbers that it belongs to: here, `color`. */
  map: asset('image'),
  /** A `Camera3` of the same world, whose picture stands in for `map`. */
  picture: entity(),
  /** Roughness in green, and metalness in blue. */
  metallicRoughnessMap: asset('image'),
  /** Green points up the image. */
  normalMap: asset('image'),
  normalScale: number(1),
  /** In red. */
  occlusionMap: asset('image'),
  occlusionStrength: fraction(1),
  emissiveMap: asset('image'),
  /** Of each map that is a sheet or an atlas. */
  frame: integer(0, { min: 0 }),
  /** Maps are read at uv × tiling + offset. */
  tiling: vec2({ x: 1, y: 1 }),
  offset: vec2(),
  wrap: oneOf(WRAP_MODES),

  alphaMode: oneOf(ALPHA_MODES),
  /** A mask cuts out whatever has less alpha. */
  alphaCutoff: fraction(0.5),
  doubleSided: boolean(),
  unlit: boolean(),

  ior: number(1.5, { min: 1 }),
  specular: fraction(1),
  specularColor: color(),
  clearcoat: fraction(0),
  clearcoatRoughness: fraction(0),
  sheen: color('#000'),
  sheenRoughness: fraction(0.5),

  /** How much of the light that a non-metal doesn't reflect goes through it, tinted by `color`. */
  transmission: fraction(0),
  /** How far light goes inside, in the mesh's own units. At 0 it is a thin wall, which bends no light. */
  thickness: number(0, { min: 0 }),
  /** What white becomes after `attenuationDistance` inside. A distance of 0 absorbs nothing. */
  attenuationColor: color(),
  attenuationDistance: number(0, { min: 0, unit: 'm' }),
  /** How far colours part as they bend: 20 over the Abbe number. */
  dispersion: number(0, { min: 0 }),
  /** The strength of a thin film's colours. */
  iridescence: fraction(0),
  iridescenceIor: number(1.3, { min: 1 }),
  iridescenceThickness: number(400, { min: 0, unit: 'nm' }),
  /** Stretches highlights along the way that u grows, turned counter-clockwise by `anisotropyRotation`. */
  anisotropy: fraction(0),
  anisotropyRotation: number(0, { unit: 'rad' }),

  /** A `.material.wesl` file, which takes it from here. */
  shader: asset('material'),
  /** Those that are left out have the shader's defaults. */
  params: new ParamsSchema(),
  /** How far the shader's `vertex` function may move a vertex, in the mesh's own units. */
  margin: number(1, { min: 0 }),
  /** A model keeps its own numbers and maps, and takes only the shader, the alpha mode and `doubleSided`. */
  inherit: boolean(),
});

type MaterialFields = ReturnType<typeof materialFields>;

interface MaterialComponent extends Component<MaterialFields> {
  <Types extends ParamTypes>(
    values: Omit<Inits<MaterialFields>, 'shader' | 'params'> & {
      readonly shader: MaterialHandle<Types>;
      readonly params: NoInfer<ParamsOf<Types>>;
    },
  ): Addition;
}

/** How the entity's `Mesh` looks. Beside a `MeshGroup` or a `Model`, it serves every mesh below that has none of its own. */
export const Material = /* @__PURE__ */ (() =>
  component('Material', materialFields()) as MaterialComponent)();

/** The material's `params`, with the names and types that its shader declares: `paramsOf(material, content.water).height = 2`. */
export function paramsOf<Types extends ParamTypes>(
  material: { readonly shader: AssetHandle<'material'> | null; readonly params: object },
  shader: MaterialHandle<Types>,
): ParamsOf<Types> {
  if (material.shader === shader) return material.params as ParamsOf<Types>;
  const problem = `The Material has ${material.shader ? `the shader "${material.shader.name}"` : 'no shader'}.`;
  return fail('material-shader', problem, `Set its shader to "${shader.name}" first.`);
}
