// Area lights, which are among the lamps. panel.ts writes their records.

import super::super::shading::microfacets::PI;
import super::lights::{LAMP_SHADOWS, LightList, lamps};
import super::shadows::lampVisibility;

// From the point that it lights.
struct Panel {
  centre: vec3f,
  // From its centre to the middles of two sides.
  across: vec3f,
  up: vec3f,
  // Dimmed by its range and its shadow, and 0 from behind.
  luminance: vec3f,
}

// Whether the lamp that `nextLight` moved to is one. No spot's cone ends at exactly a right angle.
fn isPanel(list: LightList) -> bool {
  return lamps[list.index].cone.w == 0.0;
}

// The squared radius of a disc of the lamp's area, or 0 for a point. Added to a squared distance, it gives that disc's falloff.
fn breadthOf(list: LightList) -> f32 {
  if !isPanel(list) { return 0.0; }
  return 1.0 / (PI * lamps[list.index + 1u].falloff);
}

fn panelAt(list: LightList, position: vec3f, geometricNormal: vec3f, receivesShadows: bool) -> Panel {
  let lamp = lamps[list.index];
  let shape = lamps[list.index + 1u];
  let offset = lamp.position - position;
  let reached = dot(offset, offset) * lamp.falloff;
  // The margin keeps it off the wall that it is set into, whichever way that rounds.
  let isBefore = dot(offset, lamp.cone.xyz) > 1e-5 * length(position);
  var strength = select(0.0, saturate(1.0 - reached * reached), isBefore);
  if LAMP_SHADOWS {
    if receivesShadows && lamp.shadow != 0.0 && strength > 0.0 {
      strength *= lampVisibility(lamp.shadow, -offset, geometricNormal, normalize(offset));
    }
  }
  return Panel(offset, shape.position, shape.color, lamp.color * (strength * shape.falloff));
}
