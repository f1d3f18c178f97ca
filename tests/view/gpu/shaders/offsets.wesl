import super::quad::{Corner, corner};

// The attributes give the place and blue, and the built-in indices give red and green.
@vertex fn place(
  @builtin(vertex_index) index: u32,
  @builtin(instance_index) instance: u32,
  @location(0) column: vec2f,
  @location(1) row: vec2i,
  @location(2) blue: vec4f,
) -> Corner {
  let color = vec4f(f32(index / 4) / 3, f32(instance) / 3, blue.z, 1);
  return corner(index, vec4f(column.x, f32(-row.x), column.y, f32(row.y)), color);
}

@fragment fn fill(in: Corner) -> @location(0) vec4f {
  return in.color;
}
