// Each pixel is one surface seen from one angle, in a light of 1 from every side.

import super::super::super::super::src::view::lights::lights::Incident;
import super::super::super::super::src::view::shading::shade::{Surface, layersOf, underLight, underSurroundings};

@group(0) @binding(0) @unfilterable var cases: texture_2d<f32>;

const PI = 3.14159265;
const LIGHTS = 2048u;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// The least and greatest channel under the surroundings, and then under a sphere of directional lights.
@fragment fn reflected(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let base = textureLoad(cases, vec2i(i32(at.x), 0), 0);
  let layer = textureLoad(cases, vec2i(i32(at.x), 1), 0);
  let specular = textureLoad(cases, vec2i(i32(at.x), 2), 0);
  let more = textureLoad(cases, vec2i(i32(at.x), 3), 0);
  let normal = vec3f(0.0, 0.0, 1.0);
  let toEye = vec3f(sqrt(1.0 - base.z * base.z), 0.0, base.z);
  let surface = Surface(
    vec4f(more.x), base.y, base.x, normal, normal, more.y, vec3f(), base.w, specular.w, specular.rgb,
    layer.x, layer.y, normal, vec3f(layer.z), layer.w,
  );
  let layers = layersOf(surface, toEye, 0.0);

  // The lights crowd round the mirror's direction, where a smooth lobe needs them.
  let mirror = reflect(-toEye, normal);
  let aside = vec3f(mirror.z, 0.0, -mirror.x);
  var direct = vec3f();
  for (var light = 0u; light < LIGHTS; light++) {
    let share = (f32(light) + 0.5) / f32(LIGHTS);
    let away = PI * share * share;
    let around = 2.0 * PI * fract(f32(light) * 0.618034);
    let direction = mirror * cos(away) + (aside * cos(around) + vec3f(0.0, sin(around), 0.0)) * sin(away);
    let solidAngle = 4.0 * PI * PI * sin(away) * share / f32(LIGHTS);
    direct += underLight(layers, toEye, Incident(direction, vec3f(solidAngle / PI)));
  }
  return vec4f(extremes(underSurroundings(surface, layers, toEye)), extremes(direct));
}

fn extremes(color: vec3f) -> vec2f {
  return vec2f(min(color.r, min(color.g, color.b)), max(color.r, max(color.g, color.b)));
}
