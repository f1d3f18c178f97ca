// Sums the cells along each ray: within each row of eight tiles, and then over the rows.

import super::grid::{Grid, TILES_ACROSS, cellAt, fogUpTo, tileOf};
import super::super::post::screen::{Spot, coverCorner};

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn sumSlices(spot: Spot) -> @location(0) vec4f {
  let cell = cellAt(grid, spot.pixel.xy);
  var sum = vec4f();
  for (var slice = floor(cell.z / TILES_ACROSS) * TILES_ACROSS; slice <= cell.z; slice += 1.0) {
    let air = textureLoad(source, vec2i(tileOf(grid, slice) + cell.xy), 0);
    sum += vec4f(air.rgb, 1.0) * (air.a * air.a * (1.0 - sum.a));
  }
  return sum;
}

// It reads at the corner of four cells, which evens out how their samples are staggered.
@fragment fn sumRows(spot: Spot) -> @location(0) vec4f {
  let cell = cellAt(grid, spot.pixel.xy);
  let between = max(cell.xy - 0.5, vec2f(1.0));
  let size = vec2f(textureDimensions(source));
  var sum = vec4f();
  for (var last = TILES_ACROSS - 1.0; last < cell.z + TILES_ACROSS; last += TILES_ACROSS) {
    sum += textureSampleLevel(source, bilinear, (tileOf(grid, min(last, cell.z)) + between) / size, 0.0) * (1.0 - sum.a);
  }
  return sum;
}

// Drawn where no mesh is.
@fragment fn veil(spot: Spot) -> @location(0) vec4f {
  return fogUpTo(grid, source, bilinear, spot.uv, grid.slices);
}
