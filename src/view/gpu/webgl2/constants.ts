import type { BlendFactor, StencilOperation, Topology } from '../pipeline.ts';
import type { Compare, TextureDimension, TextureFormat, Wrap } from '../resources.ts';

export type Gl = WebGL2RenderingContext;

/** The name of one of the context's constants. */
type Constant = { [Name in keyof Gl]: Gl[Name] extends number ? Name : never }[keyof Gl];

export const INTERNAL_FORMATS: Record<TextureFormat, Constant> = {
  r8unorm: 'R8',
  rgba8unorm: 'RGBA8',
  'rgba8unorm-srgb': 'SRGB8_ALPHA8',
  rgba16float: 'RGBA16F',
  rgba32float: 'RGBA32F',
  r32uint: 'R32UI',
  rgba32uint: 'RGBA32UI',
  depth16unorm: 'DEPTH_COMPONENT16',
  depth24plus: 'DEPTH_COMPONENT24',
  depth32float: 'DEPTH_COMPONENT32F',
  'depth24plus-stencil8': 'DEPTH24_STENCIL8',
};

export const TARGETS: Record<TextureDimension, Constant> = {
  '2d': 'TEXTURE_2D',
  '2d-array': 'TEXTURE_2D_ARRAY',
  cube: 'TEXTURE_CUBE_MAP',
};

export const WRAPS: Record<Wrap, Constant> = {
  'clamp-to-edge': 'CLAMP_TO_EDGE',
  repeat: 'REPEAT',
  'mirror-repeat': 'MIRRORED_REPEAT',
};

export const COMPARES: Record<Compare, Constant> = {
  never: 'NEVER',
  less: 'LESS',
  equal: 'EQUAL',
  'less-equal': 'LEQUAL',
  greater: 'GREATER',
  'not-equal': 'NOTEQUAL',
  'greater-equal': 'GEQUAL',
  always: 'ALWAYS',
};

export const BLEND_FACTORS: Record<BlendFactor, Constant> = {
  zero: 'ZERO',
  one: 'ONE',
  src: 'SRC_COLOR',
  'one-minus-src': 'ONE_MINUS_SRC_COLOR',
  'src-alpha': 'SRC_ALPHA',
  'one-minus-src-alpha': 'ONE_MINUS_SRC_ALPHA',
  dst: 'DST_COLOR',
  'one-minus-dst': 'ONE_MINUS_DST_COLOR',
  'dst-alpha': 'DST_ALPHA',
  'one-minus-dst-alpha': 'ONE_MINUS_DST_ALPHA',
  'src-alpha-saturated': 'SRC_ALPHA_SATURATE',
};

export const BLEND_OPERATIONS = {
  add: 'FUNC_ADD',
  subtract: 'FUNC_SUBTRACT',
  'reverse-subtract': 'FUNC_REVERSE_SUBTRACT',
  min: 'MIN',
  max: 'MAX',
} as const;

export const STENCIL_OPERATIONS: Record<StencilOperation, Constant> = {
  keep: 'KEEP',
  zero: 'ZERO',
  replace: 'REPLACE',
  invert: 'INVERT',
  'increment-clamp': 'INCR',
  'decrement-clamp': 'DECR',
  'increment-wrap': 'INCR_WRAP',
  'decrement-wrap': 'DECR_WRAP',
};

export const TOPOLOGIES: Record<Topology, Constant> = {
  'triangle-list': 'TRIANGLES',
  'triangle-strip': 'TRIANGLE_STRIP',
  'line-list': 'LINES',
  'line-strip': 'LINE_STRIP',
  'point-list': 'POINTS',
};
