// The view cut into cells: columns and rows across the picture, and slices by distance from the eye. Each slice is a
// tile of one texture, eight to a row. A cell holds premultiplied light, and in alpha how much it hides.

const TILES_ACROSS = 8.0;

struct Grid {
  // From positions relative to the eye.
  toClip: mat4x4f,
  // The axis of an orthographic view, whose slices go by depth.
  forward: vec3f,
  // 1 in a perspective view, whose slices are shells, and so stay where they are as it turns.
  radial: f32,
  cells: vec2f,
  // 0 where there is no fog.
  slices: f32,
  // Slices are even in the square root of distance: where the first starts, and the step from each to the next.
  roots: vec2f,
}

fn tileOf(grid: Grid, slice: f32) -> vec2f {
  let row = floor(slice / TILES_ACROSS);
  return vec2f(slice - row * TILES_ACROSS, row) * grid.cells;
}

// The column, row and slice that a texel holds. The first two are at its middle.
fn cellAt(grid: Grid, pixel: vec2f) -> vec3f {
  let tile = floor(pixel / grid.cells);
  return vec3f(pixel - tile * grid.cells, tile.y * TILES_ACROSS + tile.x);
}

fn distanceAt(grid: Grid, slice: f32) -> f32 {
  let root = grid.roots.x + grid.roots.y * slice;
  return root * root;
}

// All the fog in the first `count` slices, from a texture whose cells each hold that up to their far side.
fn fogUpTo(grid: Grid, sums: texture_2d<f32>, smoothly: sampler, uv: vec2f, count: f32) -> vec4f {
  let texel = tileOf(grid, max(count - 1.0, 0.0)) + clamp(uv * grid.cells, vec2f(0.5), grid.cells - 0.5);
  return textureSampleLevel(sums, smoothly, texel / vec2f(textureDimensions(sums)), 0.0) * saturate(count);
}
