import { compilePassShader } from '../../../src/tools/shaders/index.ts';

const SOURCES = {
  same: 'fn shade(pixel: Pixel) -> vec4f { return pixel.color; }',
  mirror: 'fn shade(pixel: Pixel) -> vec4f { return colorAt(vec2f(1.0 - pixel.uv.x, pixel.uv.y)); }',
  facts: `fn shade(pixel: Pixel) -> vec4f {
    return vec4f(depthAt(pixel.uv) / 10.0, pixel.time, pixel.size.x / 10.0, 1.0);
  }`,
  tint: `struct Params { gain: f32, color: vec3f, lift: vec2f }
  fn shade(pixel: Pixel, params: Params) -> vec4f {
    return vec4f(pixel.color.rgb * params.color * params.gain + params.lift.y, pixel.color.a);
  }`,
};

export async function compilePasses() {
  const passes = {};
  for (const [name, body] of Object.entries(SOURCES)) {
    const text = `import tickwright::{Pixel, colorAt, depthAt};\n${body}`;
    passes[name] = await compilePassShader({ file: `${name}.pass.wesl`, text });
  }
  return passes;
}
