// Debug lines, which reach the GPU in clip space.

struct End {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
}

@vertex fn place(@location(0) position: vec4f, @location(1) color: vec4f) -> End {
  return End(position, color);
}

@fragment fn paint(end: End) -> @location(0) vec4f {
  return end.color;
}
