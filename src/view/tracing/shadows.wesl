// Traces how much of the sun's disc each pixel sees. Each of a 2 × 2 block aims at other points of it.

import super::super::lens::lens::lens;
import super::caster::{ANY_HIT, castRay, ENDLESS, IF_HALF_OPAQUE};
import super::facets::about;
import super::lamps::beamOf;
import super::locate::{locate, viewer};
import super::scene::{CASTS_SHADOWS, RECEIVES_SHADOWS};
import super::touch::leaving;

const GOLDEN_TURN = 0.381966;

// The normal, and the visibility as the prepass's `screen` has it.
@group(0) @binding(3) var found: texture_storage_2d<rgba8unorm, write>;

fn visibilityAt(pixel: vec2u) -> vec4f {
  let located = locate(vec2f(pixel) + 0.5);
  let touch = located.touch;
  let toSun = beamOf(0u, touch.position, vec2f()).direction;
  // A face that is turned away is left alone, or it would darken a lit face's samples along their edge.
  if !located.isFound || (touch.flags & RECEIVES_SHADOWS) == 0u || dot(touch.normal, toSun) <= 0.0 { return vec4f(1.0); }
  let origin = leaving(touch, touch.faceNormal) + touch.bulge;
  let radius = viewer.settings.x;
  let rays = viewer.settings.y;
  var open = 0.0;
  for (var nth = f32((pixel.x & 1u) + 2u * (pixel.y & 1u)); nth < 4.0 * rays; nth += 4.0) {
    let direction = toSun + about(toSun, 0.0, fract(nth * GOLDEN_TURN)) * (radius * sqrt((nth + 0.5) / (4.0 * rays)));
    // The mesh shader has already dimmed a sun that is setting behind the surface.
    let raised = direction + touch.normal * max(1e-3 - dot(direction, touch.normal), 0.0);
    open += f32(!castRay(origin, raised, ENDLESS, CASTS_SHADOWS | ANY_HIT, IF_HALF_OPAQUE).isFound);
  }
  return vec4f(touch.normal * 0.5 + 0.5, open / rays * (254.0 / 255.0));
}

@compute @workgroup_size(8, 8) fn trace(@builtin(global_invocation_id) id: vec3u) {
  if all(vec2f(id.xy) < lens.size) { textureStore(found, id.xy, visibilityAt(id.xy)); }
}
