// Text in space. A quad's tag is the first of three anchors: its entity's origin and axes, in clip space.

import super::super::render::table::floats;
import super::glyph::shadeGlyph;
import super::quad::{Corner, cornerOf};

@group(0) @binding(0) var quads: texture_2d<u32>;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var reader: sampler;
@group(0) @binding(3) var anchors: texture_2d<u32>;

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Corner {
  var corner = cornerOf(quads, vertex);
  let first = u32(corner.position.z);
  let local = corner.position.xy;
  corner.position = floats(anchors, first) + floats(anchors, first + 1u) * local.x + floats(anchors, first + 2u) * local.y;
  return corner;
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  return shadeGlyph(atlas, reader, corner.glyph, corner.ink, corner.uv, dpdx(corner.uv), dpdy(corner.uv));
}
