// Draws the normals and glow of maps.

import super::super::tilemap::tile_quad::{Corner, PLAIN, loneCorner, pictureCorner, readLook, tileCorner};
import super::surface::{flatSurface, surfaceOf};

@vertex fn tile(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
  return tileCorner(vertex, instance);
}

@vertex fn picture(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
  return pictureCorner(vertex, instance);
}

@vertex fn lone(@builtin(vertex_index) vertex: u32) -> Corner {
  return loneCorner(vertex);
}

@fragment fn surface(input: Corner) -> @location(0) vec4f {
  let pixelX = dpdx(input.local);
  let pixelY = dpdy(input.local);
  if ((input.paint & PLAIN) != 0u) { return flatSurface(input.color.a); }
  return surfaceOf(readLook(input, pixelX, pixelY), pixelX, pixelY) * input.color.a;
}
