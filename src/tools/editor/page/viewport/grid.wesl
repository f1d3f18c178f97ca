// The grid of a 3D viewport: one square about the camera's target, tested against the meshes' depth.

struct Grid {
  // From the square's own plane, where its centre is the origin, to clip space.
  toClip: mat4x4f,
  firstColor: vec4f,
  secondColor: vec4f,
  // Where its centre is: from a line of the widest spacing, then from the world's origin.
  offsets: vec4f,
  radius: f32,
  // Of the finest lines, and how strongly those show.
  spacing: f32,
  fineness: f32,
  brightness: f32,
  // Times the depth and the w of clip space, what is added to that depth so that a floor doesn't hide it.
  lift: vec4f,
}

@group(0) @binding(0) var<uniform> grid: Grid;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) at: vec2f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
  let at = (vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0) * grid.radius;
  var clip = grid.toClip * vec4f(at, 0.0, 1.0);
  clip.z += dot(clip.zw, grid.lift.xy);
  return Corner(clip, at);
}

// Lines fade as they crowd together, where they would shimmer.
fn lines(at: vec2f, pixel: vec2f, spacing: f32) -> f32 {
  let away = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
  let cover = saturate(1.0 - away) * smoothstep(vec2f(3.0), vec2f(14.0), spacing / pixel);
  return max(cover.x, cover.y);
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  let at = corner.at + grid.offsets.xy;
  let pixel = max(sqrt(dpdx(at) * dpdx(at) + dpdy(at) * dpdy(at)), vec2f(1e-9));
  let fine = lines(at, pixel, grid.spacing) * grid.fineness * 0.22;
  let middle = lines(at, pixel, grid.spacing * 10.0) * mix(0.22, 0.45, grid.fineness);
  let wide = lines(at, pixel, grid.spacing * 100.0) * 0.45;
  // A middle grey shows on both dark and bright floors.
  var color = vec4f(vec3f(0.62), 1.0) * max(fine, max(middle, wide));
  let axes = saturate(1.3 - abs(corner.at + grid.offsets.zw) / pixel) * 0.85;
  color = mix(mix(color, grid.firstColor, axes.y), grid.secondColor, axes.x);
  let fade = 1.0 - smoothstep(0.15, 1.0, length(corner.at) / grid.radius);
  return vec4f(color.rgb * grid.brightness, color.a) * fade;
}
