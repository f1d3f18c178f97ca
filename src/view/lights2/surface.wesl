// A surface is what lights need of a pixel: its normal's X and Y along the canvas's axes, and its glow. It is
// premultiplied, so it is blended, faded and masked just as colours are.

import super::super::render::sprite_input::unit;

// A bit for each unit whose image has a surface of its own.
@group(1) @binding(9) var<uniform> mapped: u32;

// An sRGB byte holds this exactly, so what is flat leans no way.
const LEVEL = 0.502886;

fn flatSurface(coverage: f32) -> vec4f {
  return vec4f(LEVEL, LEVEL, 0.0, 1.0) * coverage;
}

// The derivatives of the image's texels say how it is turned, flipped and sheared on the canvas.
fn surfaceOf(texel: vec4f, pixelX: vec2f, pixelY: vec2f) -> vec4f {
  if (((mapped >> unit) & 1u) == 0u) { return flatSurface(texel.a); }
  let inImage = (texel.rg * 255.0 - 128.0 * texel.a) * vec2f(1.0, -1.0) / 127.0;
  let turned = vec2f(dot(pixelX, inImage), dot(pixelY, inImage));
  let lean = turned * (length(inImage) / max(length(turned), 1e-12));
  return flatSurface(texel.a) + vec4f(lean * (1.0 - LEVEL), texel.b, 0.0);
}

fn normalOf(surface: vec4f) -> vec3f {
  let lean = (surface.rg - LEVEL * surface.a) / (1.0 - LEVEL);
  return normalize(vec3f(lean, sqrt(max(1.0 - dot(lean, lean), 1e-6))));
}
