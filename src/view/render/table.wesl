// Reads a `Table`, whose rows are 1,024 texels long.

fn texel(table: texture_2d<u32>, index: u32) -> vec4u {
  return textureLoad(table, vec2u(index & 1023u, index >> 10u), 0);
}

fn floats(table: texture_2d<u32>, index: u32) -> vec4f {
  return bitcast<vec4f>(texel(table, index));
}
