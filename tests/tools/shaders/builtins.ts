const each = (names, parameters) => names.split(' ').map((name) => `${name}(${parameters})`);

/** WGSL's built-in functions and operators, over the variables of `shaderUsing`. */
export const EXPRESSIONS = [
  ...each(
    'abs acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract inverseSqrt length log log2',
    'f',
  ),
  ...each('normalize radians round saturate sign sin sinh sqrt tan tanh trunc quantizeToF16', 'f'),
  ...each('dpdx dpdy fwidth dpdxFine dpdyCoarse fwidthFine pack4x8unorm pack4x8snorm', 'f'),
  ...each('atan2 distance dot max min pow reflect step', 'f, f'),
  ...each('clamp faceForward fma mix smoothstep', 'f, f, f'),
  ...each('pack2x16float pack2x16snorm pack2x16unorm', 'f.xy'),
  ...each(
    'unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm unpack4xU8 unpack4xI8',
    'u.x',
  ),
  ...each(
    'abs countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits',
    'u',
  ),
  ...each('bitcast<vec4f> bitcast<vec4i> pack4xU8 pack4xU8Clamp', 'u'),
  ...each('abs sign pack4xI8', 'i'),
  ...each('dot min max', 'i, i'),
  ...each('dot4U8Packed dot4I8Packed', 'u.x, u.y'),
  ...each('all any', 'b'),
  'clamp(i, i, i)',
  'cross(f.xyz, f.zyx)',
  'refract(f, f, f.x)',
  'mix(f, f, f.x)',
  'modf(f).whole',
  'frexp(f).fract',
  'ldexp(f, i)',
  'extractBits(u, 1, 2)',
  'insertBits(u, u, 1, 2)',
  'determinant(m)',
  'transpose(m)[0]',
  '(m * m + m)[i.x]',
  'select(f, f, b)',
  'select(u, u, b)',
  'select(b, b, b)',
  'select(u, u, b.x)',
  '!b',
  'b & b',
  'b | b',
  'b.x & b.y',
  'b == b',
  'f % f',
  'f % f.x',
  'i % i',
  'u % u.x',
  'i / i',
  'i << u',
  'u >> u',
  '~u',
  'u ^ u',
  '-i',
  'i < i',
  'array(f, f)[i.x]',
  ...each('textureDimensions textureNumLevels', 'plane'),
  ...each('textureDimensions textureNumLayers', 'stack'),
  'textureDimensions(plane, u.x)',
  'textureDimensions(sky)',
  'textureDimensions(depth)',
  'textureLoad(plane, u.xy, u.z)',
  'textureLoad(stack, u.xy, u.z, i.x)',
  ...each('textureSampleLevel textureSampleBias', 'plane, s, f.xy, f.z'),
  ...each('textureSampleLevel textureSampleBias', 'sky, s, f.xyz, f.z'),
  'textureSample(stack, s, f.xy, u.x, vec2i(1, 0))',
  'textureSample(plane, s, f.xy, vec2i(1))',
  'textureSampleGrad(plane, s, f.xy, f.xy, f.zw)',
  'textureSampleBaseClampToEdge(plane, s, f.xy)',
  'textureGather(1, plane, s, f.xy)',
  ...[
    'depth, c, f.xy, f.z',
    'depth, c, f.xy, f.z, vec2i(1, 0)',
    'depths, c, f.xy, i.x, f.z',
    'depths, c, f.xy, i.x, f.z, vec2i(1, 0)',
    'around, c, f.xyz, f.w',
  ].flatMap((parameters) => each('textureSampleCompare textureSampleCompareLevel', parameters)),
];

export function shaderUsing(expressions) {
  const resources = [
    'plane: texture_2d<f32>',
    'stack: texture_2d_array<f32>',
    'sky: texture_cube<f32>',
    's: sampler',
    'depth: texture_depth_2d',
    'depths: texture_depth_2d_array',
    'around: texture_depth_cube',
    'c: sampler_comparison',
  ];
  const text = `${resources.map((resource, index) => `@group(0) @binding(${index}) var ${resource};`).join('\n')}
    @vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn paint(@builtin(position) f: vec4f) -> @location(0) vec4f {
      let u = vec4u(f); let i = vec4i(f); let b = f > f.wzyx; let m = mat4x4f(f, f, f, f);
      ${expressions.map((expression, index) => `let value${index} = ${expression};`).join('\n')}
      return f;
    }`;
  return { root: { file: 'builtins.wesl', text } };
}
