import super::quad::{Corner, corner};

@group(0) @binding(0) var stack: texture_2d_array<f32>;
@group(0) @binding(1) var sky: texture_cube<f32>;
@group(2) @binding(0) var reader: sampler;

@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
  return corner(index, vec4f(0, 0, 64, 64), vec4f());
}

// Three layers, then their second levels, above a panorama of the cube.
@fragment fn show(in: Corner) -> @location(0) vec4f {
  let layer = textureSampleLevel(stack, reader, fract(in.uv * 4), min(i32(in.uv.x * 4), 2), floor(in.uv.y * 4));
  let around = (floor(in.uv.x * 16) + 0.5) * 0.3927;
  let ray = vec3f(sin(around), (11.5 - floor(in.uv.y * 16)) * 0.37, -cos(around));
  return select(layer, textureSampleLevel(sky, reader, ray, 0), in.uv.y > 0.5);
}
