// Draws maps among the sprites.

import super::tile_quad::{Corner, loneCorner, pictureCorner, readLook, tileCorner};

@vertex fn tile(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
  return tileCorner(vertex, instance);
}

@vertex fn picture(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
  return pictureCorner(vertex, instance);
}

@vertex fn lone(@builtin(vertex_index) vertex: u32) -> Corner {
  return loneCorner(vertex);
}

@fragment fn color(input: Corner) -> @location(0) vec4f {
  return readLook(input, dpdx(input.local), dpdy(input.local)) * input.color;
}
