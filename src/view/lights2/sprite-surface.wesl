// Draws the normals and glow of sprites and shapes.

import super::super::render::sprite_input::{openFrame, readFrame};
import super::super::render::sprite_quad::{Corner, cornerOf, shapeColor};
import super::surface::{flatSurface, surfaceOf};

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Corner {
  return cornerOf(vertex);
}

@fragment fn surface(input: Corner) -> @location(0) vec4f {
  let pixelX = dpdx(input.local);
  let pixelY = dpdy(input.local);
  if ((input.paint.x & 0xe0u) != 0u) { return flatSurface(shapeColor(input, pixelX, pixelY).a); }
  openFrame(input.box, input.paint.x, input.paint.y, pixelX, pixelY);
  return surfaceOf(readFrame(input.local), pixelX, pixelY) * input.color.a;
}
