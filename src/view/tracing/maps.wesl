// Reads a scene's maps, as core/rays/maps.ts does.

import super::scene::{floats, records, tables, texels};

const NO_MAP = 0xffffffffu;
const SRGB = 1u;
const SECOND_UV = 2u;
const NEAREST = 4u;

fn mapRow(map: u32, row: u32) -> vec4u {
  return records[tables.maps + map * 3u + row];
}

// Of a vertex's two sets, the one that a map is read by.
fn uvFor(map: u32, uvs: vec4f) -> vec2f {
  return select(uvs.xy, uvs.zw, (mapRow(map, 0u).w & SECOND_UV) != 0u);
}

fn wrapped(texel: vec2f, size: vec2f, wraps: vec2u) -> vec2u {
  let period = select(2.0 * size, size, wraps == vec2u());
  let within = texel - floor((texel + 0.5) / period) * period;
  let folded = select(period - 1.0 - within, within, within < size);
  return vec2u(clamp(select(folded, texel, wraps == vec2u(1u)), vec2f(), size - 1.0));
}

// Linear, with straight alpha. No map is white.
fn readMap(map: u32, uvs: vec4f) -> vec4f {
  if map == NO_MAP { return vec4f(1.0); }
  let head = mapRow(map, 0u);
  let turn = floats(mapRow(map, 1u));
  let tail = mapRow(map, 2u);
  let size = vec2f(head.yz);
  let uv = uvFor(map, uvs);
  var spot = (turn.xy * uv.x + turn.zw * uv.y + bitcast<vec2f>(tail.xy)) * size - 0.5;
  if (head.w & NEAREST) != 0u { spot = floor(spot + 0.5); }
  var sum = vec4f();
  for (var corner = 0u; corner < 4u; corner++) {
    let texel = floor(spot) + vec2f(f32(corner & 1u), f32(corner >> 1u));
    let weights = 1.0 - abs(spot - texel);
    let at = wrapped(texel, size, tail.zw);
    var color = unpack4x8unorm(texels[head.x + at.y * head.y + at.x]);
    if (head.w & SRGB) != 0u {
      let curved = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
      color = vec4f(select(curved, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
    }
    sum += color * (weights.x * weights.y);
  }
  return sum;
}
