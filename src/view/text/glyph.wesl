// Colours a pixel of one of the quads that quads.ts writes.

import super::super::render::colors::toLinear;

const SHARP = 0u;
const SMOOTH_PICTURE = 2u;

// How many texels the three channels of a sharp field span. field.ts agrees.
const SHARP_SPAN = 6.0;

fn toLight(encoded: vec3f) -> vec3f {
  let curved = pow((encoded + 0.055) / 1.055, vec3f(2.4));
  return mix(encoded / 12.92, curved, step(vec3f(0.04045), encoded));
}

// Linear light with straight alpha, from a quad's packed colour.
fn inkOf(packed: u32) -> vec4f {
  return toLinear(packed);
}

// `cell` holds the centres of the first and last texels that may be read.
fn readCell(atlas: texture_2d<f32>, reader: sampler, cell: vec4f, at: vec2f) -> vec4f {
  return textureSampleLevel(atlas, reader, clamp(at, cell.xy, cell.zw) / vec2f(textureDimensions(atlas)), 0.0);
}

// Blending in linear light thins dark letters and swells light ones. This undoes most of that.
fn evenWeight(coverage: f32, ink: vec3f) -> f32 {
  let lightness = sqrt(dot(ink, vec3f(0.2126, 0.7152, 0.0722)));
  return coverage + coverage * (1.0 - coverage) * (0.9 - 1.5 * lightness);
}

// Premultiplied linear light. `uv` runs from 0 to 1 over the quad, and changes by `across` and `down` for a pixel.
fn shadeGlyph(
  atlas: texture_2d<f32>,
  reader: sampler,
  glyph: vec2u,
  ink: vec4f,
  uv: vec2f,
  across: vec2f,
  down: vec2f,
) -> vec4f {
  let corner = vec2f(vec2u(glyph.x & 4095u, (glyph.x >> 12u) & 4095u));
  let size = vec2f(vec2u(glyph.y & 511u, (glyph.y >> 9u) & 511u));
  let mode = (glyph.y >> 18u) & 3u;
  let cell = vec4f(corner + 0.5, corner + size - 0.5);
  let at = corner + uv * size;
  let dx = across * size;
  let dy = down * size;
  let texelsPerPixel = max(sqrt(0.5 * (dot(dx, dx) + dot(dy, dy))), 1e-4);

  if mode >= SMOOTH_PICTURE {
    var sum = vec4f();
    if texelsPerPixel > 1.01 {
      for (var i = 0u; i < 9u; i++) {
        let offset = (vec2f(vec2u(i % 3u, i / 3u)) - 1.0) / 3.0;
        sum += readCell(atlas, reader, cell, at + dx * offset.x + dy * offset.y) / 9.0;
      }
    } else {
      // The nudge settles a pixel that lies exactly between two texels the same way on every GPU.
      sum = readCell(atlas, reader, cell, select(floor(at + 0.002) + 0.5, at, mode == SMOOTH_PICTURE));
    }
    return vec4f(toLight(sum.rgb / max(sum.a, 1e-4)) * ink.rgb, 1.0) * (sum.a * ink.a);
  }

  // Alpha holds the true distance, out to `reach` texels on each side of the edge.
  let reach = f32((glyph.y >> 20u) & 31u);
  let grow = f32(glyph.y >> 25u) / 127.0 * reach;
  let blur = f32(glyph.x >> 24u) / 255.0 * reach;
  var coverage: f32;
  if blur > 0.0 {
    let inside = (readCell(atlas, reader, cell, at).a - 0.5) * 2.0 * reach + grow;
    let soft = min(max(blur, 0.5 * texelsPerPixel), reach - grow);
    return vec4f(ink.rgb, 1.0) * (ink.a * smoothstep(-soft, soft, inside));
  } else if texelsPerPixel > 2.09 {
    // A stroke may be thinner than a pixel. No round size lies on the threshold, where GPUs would disagree.
    let a = dx * 0.125 + dy * 0.375;
    let b = dx * 0.375 - dy * 0.125;
    let found = vec4f(
      readCell(atlas, reader, cell, at + a).a,
      readCell(atlas, reader, cell, at - a).a,
      readCell(atlas, reader, cell, at + b).a,
      readCell(atlas, reader, cell, at - b).a,
    );
    let inside = (found - 0.5) * 2.0 * reach + grow;
    let ramp = min(0.4 * texelsPerPixel, 2.0 * (reach - grow));
    coverage = dot(saturate(inside / ramp + 0.5), vec4f(0.25));
  } else {
    let field = readCell(atlas, reader, cell, at);
    let median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    // Once a pixel is as large as a texel, corners gain nothing from the median, and its ripples would show.
    let sharpness = select(0.0, saturate(2.4 - 2.0 * texelsPerPixel), mode == SHARP);
    let inside = mix((field.a - 0.5) * 2.0 * reach, (median - 0.5) * SHARP_SPAN, sharpness);
    coverage = saturate((inside + grow) / texelsPerPixel + 0.5);
  }
  return vec4f(ink.rgb, 1.0) * (ink.a * evenWeight(coverage, ink.rgb));
}
