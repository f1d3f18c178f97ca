// Draws sprites and shapes.

import package::sprite_input::{openFrame, readFrame};
import package::sprite_quad::{Corner, cornerOf, premultiplied, shapeColor};
@if(CUSTOM) import package::sprite_input::{Fragment, flags, sample, shot, styles, trim};
@if(CUSTOM) import package::table::floats;
@if(CUSTOM) import custom::shade;

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Corner {
  return cornerOf(vertex);
}

@fragment fn color(input: Corner) -> @location(0) vec4f {
  let pixelX = dpdx(input.local);
  let pixelY = dpdy(input.local);
  if ((input.paint.x & 0xe0u) != 0u) { return shapeColor(input, pixelX, pixelY); }
  openFrame(input.box, input.paint.x, input.paint.y, pixelX, pixelY);
  @if(CUSTOM) {
    trim = floats(styles, (flags >> 9u) + 1u);
    let size = trim.zw;
    let uv = saturate((input.local + trim.xy) / size);
    let shaded = shade(Fragment(sample(uv) * input.color, input.color, floats(styles, flags >> 9u), uv, size, shot.time));
    return premultiplied(saturate(shaded));
  }
  @if(!CUSTOM) {
    return readFrame(input.local) * premultiplied(input.color);
  }
}
