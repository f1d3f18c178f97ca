// The lit air between a surface and the eye.

import super::grid::{Grid, fogUpTo};
import super::super::shading::ambient::cubeSampler;

override WITH_FOG: bool = false;

@group(2) @binding(14) var<uniform> fogGrid: Grid;
@group(2) @binding(15) var fogSums: texture_2d<f32>;

// A surface that `adds` to what is behind it is only dimmed.
fn throughFog(color: vec3f, position: vec3f, adds: bool) -> vec3f {
  let grid = fogGrid;
  if grid.slices == 0.0 { return color; }
  let clip = grid.toClip * vec4f(position, 1.0);
  let uv = clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5;
  let away = max(length(position) * grid.radial + dot(position, grid.forward), 0.0);
  let slice = min((sqrt(away) - grid.roots.x) / grid.roots.y, grid.slices + 1.0);

  // The surface's own slice may reach through a wall into sunlight. So the fog is read a slice short, and the last
  // stretch is taken to be like the one before it.
  let whole = min(floor(slice), grid.slices);
  let middle = fogUpTo(grid, fogSums, cubeSampler, uv, whole - 1.0);
  let short = mix(middle, fogUpTo(grid, fogSums, cubeSampler, uv, whole), slice - whole);
  let shorter = mix(fogUpTo(grid, fogSums, cubeSampler, uv, whole - 2.0), middle, slice - whole);
  let left = saturate((1.0 - short.a) / max(1.0 - shorter.a, 1e-4));
  let fog = short + (short - shorter) * (left * saturate(grid.slices + 1.0 - slice));
  return color * saturate(1.0 - fog.a) + select(fog.rgb, vec3f(), adds);
}
