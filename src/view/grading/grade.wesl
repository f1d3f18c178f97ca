// Looks a finished picture's colours up in one or two tables, which take and give sRGB.

import super::super::post::screen::{Spot, coverCorner, peakOf};

struct Grade {
  // Along an axis of each table, or 0 for one that changes nothing.
  fromPoints: f32,
  toPoints: f32,
  strength: f32,
}

@group(0) @binding(0) var<uniform> grade: Grade;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var fromLut: texture_2d<f32>;
@group(0) @binding(3) var toLut: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

// Each step of blue is a tile, and the tiles run in rows.
fn entryAt(lut: texture_2d<f32>, points: f32, at: vec3f) -> vec3f {
  let side = u32(points);
  let columns = textureDimensions(lut).x / side;
  let entry = vec3u(at);
  return textureLoad(lut, vec2u(entry.z % columns, entry.z / columns) * side + entry.xy, 0).rgb;
}

// Tetrahedral: a grey reads only the table's greys, where trilinear filtering would tint it.
fn lookUp(lut: texture_2d<f32>, points: f32, color: vec3f) -> vec3f {
  if points == 0.0 { return color; }
  let place = color * (points - 1.0);
  let first = min(floor(place), vec3f(points - 2.0));
  let share = place - first;
  // Ties are broken so that exactly one axis is the greatest, and one the least.
  let ahead = vec3f(f32(share.x >= share.y), f32(share.y >= share.z), f32(share.z > share.x));
  let behind = 1.0 - ahead.zxy;
  let most = peakOf(share);
  let least = -peakOf(-share);
  let middle = share.x + share.y + share.z - most - least;
  return entryAt(lut, points, first) * (1.0 - most)
    + entryAt(lut, points, first + min(ahead, behind)) * (most - middle)
    + entryAt(lut, points, first + max(ahead, behind)) * (middle - least)
    + entryAt(lut, points, first + 1.0) * least;
}

@fragment fn regrade(spot: Spot) -> @location(0) vec4f {
  let color = textureLoad(source, vec2i(spot.pixel.xy), 0);
  // Coverage is divided out as it is for the tone map.
  let share = max(color.a, peakOf(color.rgb));
  let light = saturate(color.rgb / max(share, 1e-6));
  let coded = saturate(select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308)));
  let graded = mix(lookUp(fromLut, grade.fromPoints, coded), lookUp(toLut, grade.toPoints, coded), grade.strength);
  let shown = select(pow((graded + 0.055) / 1.055, vec3f(2.4)), graded / 12.92, graded < vec3f(0.04045));
  return vec4f(shown * share, color.a);
}
