import super::quad::{Corner, corner};

@group(0) @binding(0) var shadows: texture_depth_2d_array;
@group(0) @binding(1) var nearer: sampler_comparison;
@group(0) @binding(2) @unfilterable var depths: texture_2d_array<f32>;

@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
  return corner(index, vec4f(0, 0, 64, 64), vec4f());
}

@fragment fn show(in: Corner) -> @location(0) vec4f {
  let lit = textureSampleCompareLevel(shadows, nearer, in.uv, 1, 0.27);
  return vec4f(lit * 0.5, textureLoad(depths, vec2u(in.position.xy), 1, 0).x, 0.2, 1);
}
