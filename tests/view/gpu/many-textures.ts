const numbers = (count) => Array.from({ length: count }, (_, index) => index);

/** A shader that adds up each texture's byte times its place among the bindings, counted from 1. */
export function manyTextures(forVertices, forFragments, attribute = '') {
  const tables = numbers(forVertices);
  const images = numbers(forFragments);
  const text = `
    ${tables.map((n) => `@group(0) @binding(${n}) var table${n}: texture_2d<f32>;`).join('\n')}
    ${images.map((n) => `@group(1) @binding(${n}) ${attribute} var image${n}: texture_2d<f32>;`).join('\n')}
    ${images.map((n) => `@group(2) @binding(${n}) var reader${n}: sampler;`).join('\n')}
    struct Corner { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) sum: f32 }
    @vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
      let sum = ${tables.map((n) => `textureLoad(table${n}, vec2u(), 0).r * ${n + 1}`).join(' + ')};
      return Corner(vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0), sum);
    }
    @fragment fn total(corner: Corner) -> @location(0) u32 {
      let sum = ${images.map((n) => `textureSample(image${n}, reader${n}, vec2f()).r * ${forVertices + n + 1}`).join(' + ')};
      return u32(round((corner.sum + sum) * 255.0));
    }`;
  return { root: { file: 'many.wesl', text } };
}
