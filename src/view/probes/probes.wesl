// The light that probes have recorded, at the point that `shaded` names.

import super::super::effects::screen::shaded;
import super::super::shading::ambient::skyDiffuse;
import super::reflections::reflectionAt;
import super::volumes::{Irradiance, irradianceAt};

override WITH_PROBES: bool = false;

// What `probedDiffuse` last found, which the reflections at that point need too.
var<private> nearby: Irradiance;
var<private> isNearbyKnown: bool = false;

fn findNearby() {
  nearby = irradianceAt(shaded.position, shaded.geometricNormal);
  isNearbyKnown = true;
}

fn nearbyDiffuse(normal: vec3f) -> vec3f {
  return max(vec4f(1.0, normal) * nearby.light, vec3f());
}

// `sky` is what the surroundings alone would give. Outside the volumes, a reflection probe's roughest level serves.
fn probedDiffuse(sky: vec3f, normal: vec3f) -> vec3f {
  findNearby();
  var light = nearbyDiffuse(normal);
  if nearby.share < 1.0 {
    let probed = reflectionAt(shaded.position, normal, 1.0, vec2f());
    light += (probed.rgb + sky * (1.0 - probed.a)) * (1.0 - nearby.share);
  }
  return light;
}

fn probedReflection(sky: vec3f, direction: vec3f, roughness: f32) -> vec3f {
  if !isNearbyKnown { findNearby(); }
  let share = max(nearby.share, 1e-6);
  let brightness = (nearby.light[0].x + nearby.light[1].x + nearby.light[2].x) / share;
  let probed = reflectionAt(shaded.position, direction, roughness, vec2f(brightness, nearby.share));
  var rest = sky;
  if probed.a < 1.0 && nearby.share > 0.0 {
    // With no probe, a volume says how much light comes that way, and the sky gives detail in so far as it is open.
    let way = normalize(direction);
    let local = nearbyDiffuse(way) / share;
    let even = skyDiffuse(way);
    let open = saturate(local / max(even, vec3f(1e-6)));
    rest = mix(sky, local + open * open * (sky - even), nearby.share);
  }
  return probed.rgb + rest * (1.0 - probed.a);
}
