import super::quad::{Corner, corner};

@group(0) @binding(0) var areas: texture_2d<u32>;
@group(0) @binding(1) var shifts: texture_2d<u32>;
@group(0) @binding(2) @unfilterable var colors: texture_2d<f32>;

@vertex fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
  let at = vec2u(instance, 0);
  let shift = vec4u(textureLoad(shifts, at, 0).x - 100000, 0, 0, 0);
  return corner(index, vec4f(textureLoad(areas, at, 0) + shift), textureLoad(colors, at, 0));
}

@fragment fn fill(in: Corner) -> @location(0) vec4f {
  return in.color;
}
