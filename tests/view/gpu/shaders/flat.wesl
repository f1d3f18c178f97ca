import super::quad::{Corner, corner};

@vertex fn place(@builtin(vertex_index) index: u32, @location(0) area: vec4f, @location(1) color: vec4f) -> Corner {
  return corner(index, area, color);
}

@fragment fn fill(in: Corner) -> @location(0) vec4f {
  return in.color;
}

// Red grows to the right, green grows downward, and blue says that Y does too.
@fragment fn coordinates(in: Corner) -> @location(0) vec4f {
  return vec4f(in.position.xy / 64, step(0, dpdy(in.uv.y)) * in.uv.x, 1);
}

struct Pair {
  @location(0) light: vec4f,
  @location(1) id: u32,
}

@fragment fn pair(in: Corner) -> Pair {
  return Pair(in.color * 8, u32(in.position.y) + 70000);
}
