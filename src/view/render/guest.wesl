// Places what a `Guest` draws. Group 0 is the renderer's, and is bound already.

import super::sprite_input::{details, instances, shot};
import super::table::{floats, texel};

// The two axes of an instance's entity, in the world.
fn axesOf(instance: u32) -> vec4f {
  return floats(details, texel(instances, instance).z);
}

// `offset` is from the entity's position, in units along the world's axes.
fn offsetToClip(instance: u32, offset: vec2f) -> vec4f {
  var position = vec2f(bitcast<vec2i>(texel(instances, instance).xy) - 0x40000000) * shot.stepSize;
  if shot.snap != 0.0 { position = floor(position + 0.5); }
  position += offset * shot.pixelsPerUnit;
  return vec4f(shot.toClip.xy * position.x + shot.toClip.zw * position.y + shot.eyeInClip, 0.0, 1.0);
}

// `local` is in the entity's own units.
fn localToClip(instance: u32, local: vec2f) -> vec4f {
  let axes = axesOf(instance);
  return offsetToClip(instance, axes.xy * local.x + axes.zw * local.y);
}
