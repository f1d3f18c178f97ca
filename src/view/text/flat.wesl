// Text among the sprites. A quad's tag is its entity's instance.

import super::super::render::guest::localToClip;
import super::glyph::shadeGlyph;
import super::quad::{Corner, cornerOf};

@group(1) @binding(0) var quads: texture_2d<u32>;
@group(1) @binding(1) var atlas: texture_2d<f32>;
@group(1) @binding(2) var reader: sampler;

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Corner {
  var corner = cornerOf(quads, vertex);
  corner.position = localToClip(u32(corner.position.z), corner.position.xy);
  return corner;
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  return shadeGlyph(atlas, reader, corner.glyph, corner.ink, corner.uv, dpdx(corner.uv), dpdy(corner.uv));
}
