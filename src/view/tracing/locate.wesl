// From a pixel of the prepass to the triangle that it shows.

import super::super::lens::lens::{depthAt, footprint, inWorld, placeOf, towardEye};
import super::caster::{castRay, FRONTS_ONLY, IF_HALF_OPAQUE, rayLayers};
import super::scene::SEEN;
import super::touch::{Touch, touchOf};

struct Viewer {
  eye: vec4f,
  // The low and the high half.
  layers: vec2f,
  // The effect's own.
  settings: vec2f,
}

@group(0) @binding(2) var<uniform> viewer: Viewer;

// In pixels' widths: how far a drawn depth may be from its triangle.
const MARGIN = 4.0;

struct Located {
  // False for the background, and for what is drawn but can't be traced.
  isFound: bool,
  touch: Touch,
  toEye: vec3f,
}

// A short ray finds the exact point and its face. Rays that started from the depth would need a bias, and would leak.
fn locate(pixel: vec2f) -> Located {
  rayLayers = u32(viewer.layers.x) | (u32(viewer.layers.y) << 16u);
  let depth = depthAt(pixel);
  if depth == 0.0 { return Located(); }
  let place = placeOf(pixel, depth);
  let toEye = inWorld(towardEye(place));
  let position = viewer.eye.xyz + inWorld(place);
  let margin = MARGIN * footprint(place.z) + 1e-6 * dot(abs(position), vec3f(1.0));
  let hit = castRay(position + toEye * margin, -toEye, 2.0 * margin, SEEN | FRONTS_ONLY, IF_HALF_OPAQUE);
  if !hit.isFound { return Located(); }
  return Located(true, touchOf(hit), toEye);
}
