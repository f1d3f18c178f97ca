// The light that a scene's lights send to a point, as core/rays/lamps.ts has it.

import super::caster::ENDLESS;
import super::scene::{floats, records, tables};

struct Beam {
  direction: vec3f,
  distance: f32,
  // On a surface that faces it.
  illuminance: vec3f,
  castsShadows: bool,
}

// `spot` chooses the point of a rectangle.
fn beamOf(light: u32, position: vec3f, spot: vec2f) -> Beam {
  let at = tables.lights + light * 4u;
  let place = floats(records[at]);
  let color = floats(records[at + 1u]);
  if place.w < 0.0 { return Beam(place.xyz, ENDLESS, color.rgb, color.w != 0.0); }
  let first = floats(records[at + 2u]);
  let second = floats(records[at + 3u]);
  let isRectangle = second.w != 0.0;
  var offset = place.xyz - position;
  let reached = dot(offset, offset) * place.w;
  if isRectangle { offset += mat2x3f(first.xyz, second.xyz) * (2.0 * spot - 1.0); }
  let squared = max(dot(offset, offset), 1e-8);
  let direction = offset * inverseSqrt(squared);
  let cone = saturate(dot(direction, first.xyz) + first.w);
  let shape = select(cone * cone, max(4.0 * dot(direction, cross(first.xyz, second.xyz)), 0.0), isRectangle);
  return Beam(direction, sqrt(squared), color.rgb * (saturate(1.0 - reached * reached) * shape / squared), color.w != 0.0);
}

// How far a shadow ray goes, so that it doesn't meet what the light lies on.
fn shortOf(distance: f32, gap: f32) -> f32 {
  return distance * 0.9999 - gap;
}
