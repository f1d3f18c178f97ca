// Draws particles that are simulated, have trails, or make ribbons.

import super::super::render::guest::offsetToClip;
import super::particle::{UNSEEN, pictureAt, state};
import super::shapes::{Shaped, cornerInSpace, isShown, shapedCorner};

@vertex fn inPlane(@builtin(vertex_index) vertex: u32) -> Shaped {
  var out = shapedCorner(vertex, false);
  out.clip = select(UNSEEN, offsetToClip(state.z, out.point.xy), isShown);
  return out;
}

@vertex fn inSpace(@builtin(vertex_index) vertex: u32) -> Shaped {
  return cornerInSpace(vertex);
}

@fragment fn color(input: Shaped) -> @location(0) vec4f {
  return input.color * pictureAt(input.local, input.box, input.paint);
}
