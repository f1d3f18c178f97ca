// Shows what the prepass holds, and writes bars into what meshes read.

import super::super::super::super::src::view::effects::prepass::unpackNormal;
import super::super::super::super::src::view::post::screen::{Spot, coverCorner};

@group(0) @binding(0) var normals: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn show(spot: Spot) -> @location(0) vec4f {
  let texel = textureLoad(normals, vec2i(spot.pixel.xy), 0);
  return vec4f(unpackNormal(texel) * 0.5 + 0.5, 1.0);
}

// What faces the camera is shut off from the surroundings, and the left half from the sun.
@fragment fn shut(spot: Spot) -> @location(0) vec4f {
  let normal = unpackNormal(textureLoad(normals, vec2i(spot.pixel.xy), 0));
  return vec4f(step(normal.z, 0.9), step(0.5, spot.uv.x), 0.0, 0.0);
}
