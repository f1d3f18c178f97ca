// Draws particles that are plain quads, and whose motion has a closed form.

import super::super::render::guest::offsetToClip;
import super::particle::{
  UNSEEN, coast, dressOf, openLook, openRun, particleAt, pictureAt, placeOf, projectionOfEye, quadCorner, spokeOf,
  spotOf, state,
};

struct Corner {
  // Until an entry point has projected it: in the space of the instance or the eye, with a w of 0 if it isn't alive.
  @builtin(position) clip: vec4f,
  @location(0) local: vec2f,
  @location(1) @interpolate(flat) color: vec4f,
  @location(2) @interpolate(flat) box: vec4f,
  @location(3) @interpolate(flat) paint: vec2f,
}

fn cornerOf(vertex: u32, hasPerspective: bool) -> Corner {
  let particle = particleAt(placeOf(openRun(vertex / 6u)));
  if particle.age < 0.0 || particle.lived >= 1.0 { return Corner(); }
  openLook();
  let dress = dressOf(particle);
  let motion = coast(particle, particle.age);
  let spot = spotOf(quadCorner(vertex), particle, dress);
  let spoke = spokeOf(spot.offset, particle, dress.size, motion, hasPerspective);
  return Corner(vec4f(motion.centre + vec3f(spoke, 0.0), 1.0), spot.local, dress.color, spot.box, spot.paint);
}

@vertex fn inPlane(@builtin(vertex_index) vertex: u32) -> Corner {
  var out = cornerOf(vertex, false);
  if out.clip.w > 0.0 { out.clip = offsetToClip(state.z, out.clip.xy); } else { out.clip = UNSEEN; }
  return out;
}

@vertex fn inSpace(@builtin(vertex_index) vertex: u32) -> Corner {
  let projection = projectionOfEye();
  var out = cornerOf(vertex, projection[3].w == 0.0);
  if out.clip.w > 0.0 { out.clip = projection * out.clip; } else { out.clip = UNSEEN; }
  return out;
}

@fragment fn color(input: Corner) -> @location(0) vec4f {
  return input.color * pictureAt(input.local, input.box, input.paint);
}
