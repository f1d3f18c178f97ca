// Draws a line round chosen meshes, from each pixel's distance to the nearest that they cover.

import super::super::post::screen::{Spot, coverCorner};
import super::super::render::table::{floats, texel};

struct Rim {
  // Pixels for each unit of a style's width.
  scale: f32,
  // The furthest that any line reaches, in whole pixels.
  reach: f32,
}

@group(0) @binding(0) var<uniform> rim: Rim;
// For `seed`, the chosen meshes as picking draws them. For the others, what the step before gave.
@group(0) @binding(1) var source: texture_2d<u32>;
@group(0) @binding(2) var styles: texture_2d<u32>;
// A word for each item: its style's first texel.
@group(0) @binding(3) var itemStyles: texture_2d<u32>;
@group(0) @binding(4) @unfilterable var ownDepth: texture_2d<f32>;
@group(0) @binding(5) @unfilterable var sceneDepth: texture_2d<f32>;

// A word is 0 for no mesh. Otherwise it holds its style, a bit for being hidden, and 128 plus how far across it lies.
const HERE = 128u;
const HIDDEN = 256u;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn wordAt(pixel: vec2i) -> u32 {
  return textureLoad(source, clamp(pixel, vec2i(), vec2i(textureDimensions(source)) - 1), 0).x;
}

fn widthOf(word: u32) -> f32 {
  return max(floats(styles, (word >> 9u) + 2u).x * rim.scale, 1.0);
}

@fragment fn seed(spot: Spot) -> @location(0) vec4u {
  let pixel = vec2i(spot.pixel.xy);
  let item = textureLoad(source, pixel, 0).w;
  if item == 0u { return vec4u(); }
  let isHidden = textureLoad(sceneDepth, pixel, 0).x > textureLoad(ownDepth, pixel, 0).x * 1.00002;
  return vec4u((texel(itemStyles, item >> 2u)[item & 3u] << 9u) | select(0u, HIDDEN, isHidden) | HERE);
}

@fragment fn spread(spot: Spot) -> @location(0) vec4u {
  let pixel = vec2i(spot.pixel.xy);
  for (var gap = 0; gap <= i32(rim.reach); gap++) {
    let left = wordAt(pixel - vec2i(gap, 0));
    let right = wordAt(pixel + vec2i(gap, 0));
    if left != 0u { return vec4u(left - u32(gap)); }
    if right != 0u { return vec4u(right + u32(gap)); }
  }
  return vec4u();
}

// How much of the 3 × 3 pixels round one the meshes cover, which takes the steps out of the line's inner edge.
fn coveredAt(pixel: vec2i) -> f32 {
  var sum = 0.0;
  for (var nth = 0; nth < 9; nth++) {
    let offset = vec2i(nth % 3, nth / 3) - 1;
    if (wordAt(pixel + offset) & 255u) == HERE { sum += f32((2 - abs(offset.x)) * (2 - abs(offset.y))); }
  }
  return sum / 16.0;
}

@fragment fn paint(spot: Spot) -> @location(0) vec4f {
  // The picture is larger than the scene under a resolution scale.
  let place = spot.uv * vec2f(textureDimensions(source));
  let pixel = vec2i(place);
  var best = 0u;
  var inside = 0.0;
  for (var gap = -i32(rim.reach); gap <= i32(rim.reach); gap++) {
    let word = wordAt(pixel + vec2i(0, gap));
    if word == 0u { continue; }
    let mesh = vec2f(pixel) + vec2f(f32(word & 255u) - f32(HERE), f32(gap)) + 0.5;
    let depth = widthOf(word) + 1.0 - distance(mesh, place);
    if depth > inside {
      inside = depth;
      best = word;
    }
  }
  if best == 0u { return vec4f(); }
  let color = floats(styles, (best >> 9u) + u32((best & HIDDEN) != 0u));
  return color * saturate(inside) * saturate((0.75 - coveredAt(pixel)) * 2.0);
}
