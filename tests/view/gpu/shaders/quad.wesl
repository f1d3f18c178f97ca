struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) color: vec4f,
}

// `area` is left, top, width and height in a picture of 64 by 64.
fn corner(index: u32, area: vec4f, color: vec4f) -> Corner {
  let uv = vec2f(f32(index & 1), f32((index >> 1) & 1));
  let pixel = area.xy + uv * area.zw;
  return Corner(vec4f(pixel.x / 32 - 1, 1 - pixel.y / 32, 0.5, 1), uv, color);
}
