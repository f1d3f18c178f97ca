// Spreads bright light over a chain of ever smaller pictures, and gathers it again.

import super::screen::{Spot, coverCorner, finite, peakOf};

// Exposed light starts to glow at half of this, and all that is beyond it glows from one and a half times it.
override THRESHOLD = 1.0;
// Keeps one glint of the sun from flooding the picture.
const BRIGHTEST = 64.0;

@group(0) @binding(0) var<uniform> exposure: f32;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn excess(texel: vec2u) -> vec3f {
  let light = finite(textureLoad(source, min(texel, textureDimensions(source) - 1u), 0)).rgb * exposure;
  let peak = max(peakOf(light), 1e-6);
  let knee = clamp(peak - 0.5 * THRESHOLD, 0.0, THRESHOLD);
  return light * (clamp(peak - THRESHOLD, knee * knee * 0.5 / THRESHOLD, BRIGHTEST) / peak);
}

// Each texel meets the threshold by itself, so a highlight glows the same wherever it falls.
@fragment fn pick(spot: Spot) -> @location(0) vec4f {
  let first = vec2u(spot.pixel.xy) * 2u;
  let sum = excess(first) + excess(first + vec2u(1u, 0u)) + excess(first + vec2u(0u, 1u)) + excess(first + 1u);
  return vec4f(sum * 0.25, 1.0);
}

fn tap(uv: vec2f) -> vec3f {
  return textureSampleLevel(source, bilinear, uv, 0.0).rgb;
}

// Mixes samples at the corners of a box, with these weights for its right and lower sides.
fn corners(low: vec2f, high: vec2f, weights: vec2f) -> vec4f {
  let upper = mix(tap(low), tap(vec2f(high.x, low.y)), weights.x);
  let lower = mix(tap(vec2f(low.x, high.y)), tap(high), weights.x);
  return vec4f(mix(upper, lower, weights.y), 1.0);
}

// Between texels, these four samples weigh four rows and columns as 1, 3, 3, 1.
@fragment fn shrink(spot: Spot) -> @location(0) vec4f {
  let reach = 0.75 / vec2f(textureDimensions(source));
  return corners(spot.uv - reach, spot.uv + reach, vec2f(0.5));
}

// Enlarges by a cubic B-spline, which shows no trace of the grid. Each sample stands for two texels each way.
// The result is blended over the next larger picture, so that every size ends with about the same share.
@fragment fn grow(spot: Spot) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(source));
  let at = spot.uv * size - 0.5;
  let t = fract(at);
  let rest = 1.0 - t;
  let latter = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
  let low = 0.5 - rest * rest * rest / (6.0 - 6.0 * latter);
  let high = 1.5 + t * t * t / (6.0 * latter);
  let sizesHeld = max(log2(min(size.x, size.y)) - 2.0, 0.5);
  return corners((at - t + low) / size, (at - t + high) / size, latter) * (sizesHeld / (sizesHeld + 1.0));
}
