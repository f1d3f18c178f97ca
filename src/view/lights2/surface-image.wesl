// Makes an image's surface texture from its alpha and its maps. surface-image.ts describes the records that it reads.

import super::super::render::table::floats;

@group(0) @binding(0) var parts: texture_2d<u32>;
@group(0) @binding(1) var colors: texture_2d<f32>;
@group(0) @binding(2) var map: texture_2d<f32>;

const FLAT = vec2f(128.0 / 255.0);

struct Corner {
  @builtin(position) clip: vec4f,
  // In the map's texels.
  @location(0) source: vec2f,
  @location(1) @interpolate(flat) box: vec4f,
}

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Corner {
  let part = vertex / 6u * 4u;
  let area = floats(parts, part);
  let axes = floats(parts, part + 1u);
  let shiftAndSize = floats(parts, part + 2u);
  let at = area.xy + area.zw * vec2f((vec2u(50u, 44u) >> vec2u(vertex % 6u)) & vec2u(1u));
  let clip = (at / shiftAndSize.zw * 2.0 - 1.0) * vec2f(1.0, -1.0);
  return Corner(vec4f(clip, 0.0, 1.0), axes.xy * at.x + axes.zw * at.y + shiftAndSize.xy, floats(parts, part + 3u));
}

// The pipeline's mask keeps the channels that this map is for.
@fragment fn fill(input: Corner) -> @location(0) vec4f {
  var texel = vec4f();
  if all(input.source >= input.box.xy) && all(input.source < input.box.xy + input.box.zw) {
    texel = textureLoad(map, vec2i(input.source), 0);
  }
  let glow = max(texel.r, max(texel.g, texel.b)) * texel.a;
  return vec4f(mix(FLAT, texel.rg, texel.a), glow, 1.0) * textureLoad(colors, vec2i(input.clip.xy), 0).a;
}
