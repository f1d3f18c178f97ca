// Runs a game's `.pass.wesl` file, which is linked in as `custom`.

import super::pass_input::{Pixel, passFrame, sceneColor};
import super::screen::{Spot, coverCorner, finite};
import custom::shade;
@if(PARAMS) import custom::Params;

@if(PARAMS) @group(0) @binding(4) var<uniform> passParams: Params;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn run(spot: Spot) -> @location(0) vec4f {
  let color = finite(textureLoad(sceneColor, vec2i(spot.pixel.xy), 0));
  let pixel = Pixel(color, spot.uv, vec2f(textureDimensions(sceneColor)), passFrame.time);
  @if(PARAMS) { return finite(shade(pixel, passParams)); }
  @if(!PARAMS) { return finite(shade(pixel)); }
}
