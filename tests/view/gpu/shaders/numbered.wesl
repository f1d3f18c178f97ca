// Draws a point for each vertex, in the column that the vertex names, holding its instance index.

struct Point {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) instance: u32,
}

@vertex fn place(@location(0) column: f32, @builtin(instance_index) instance: u32) -> Point {
  return Point(vec4f((column + 0.5) / 4.0 - 1.0, 0.0, 0.0, 1.0), instance);
}

@fragment fn report(point: Point) -> @location(0) u32 {
  return point.instance;
}
