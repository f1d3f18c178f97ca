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

// Between texels, these four samples weigh four rows and columns as 1, 3, 3, 1.
fn blurred(uv: vec2f) -> vec3f {
  let reach = 0.75 / vec2f(textureDimensions(source));
  let across = vec2f(reach.x, -reach.y);
  return 0.25 * (tap(uv - reach) + tap(uv + reach) + tap(uv - across) + tap(uv + across));
}

@fragment fn shrink(spot: Spot) -> @location(0) vec4f {
  return vec4f(blurred(spot.uv), 1.0);
}

// Blended over the next larger picture, so that every size ends with about the same share of the light.
@fragment fn grow(spot: Spot) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(source));
  let sizesHeld = max(log2(min(size.x, size.y)) - 2.0, 0.5);
  return vec4f(blurred(spot.uv), 1.0) * (sizesHeld / (sizesHeld + 1.0));
}
