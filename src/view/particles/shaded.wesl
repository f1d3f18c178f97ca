// Draws particles in space that take light, or fade near solid meshes.

@if(WITH_PROBES) import super::super::effects::screen::{Shaded, shaded};
import super::super::lights::lights::{Incident, LAMPS, incident, lighting, lightsAt, nextLight, sunlight};
import super::super::render::table::floats;
import super::super::shading::ambient::{diffuseLight, sunTint};
import super::super::shading::microfacets::PI;
import super::super::shading::shade::{SUN, fogged};
import super::super::shading::surroundings::BRIGHTEST;
import super::particle::{pictureAt, projectionOfEye, runs};
import super::shapes::{Shaped, cornerInSpace};

@group(3) @binding(7) @unfilterable var sceneDepth: texture_2d<f32>;

const LIT = 1024u;

@vertex fn inSpace(@builtin(vertex_index) vertex: u32) -> Shaped {
  return cornerInSpace(vertex);
}

// A puff is no surface: light wraps round it, and some comes through it toward the eye.
fn scattered(light: Incident, normal: vec3f, toEye: vec3f) -> vec3f {
  let behind = saturate(-dot(light.direction, toEye));
  let wrapped = saturate((dot(normal, light.direction) + 1.0) / 2.0);
  return light.radiance * (wrapped * wrapped + 0.4 * behind * behind * behind);
}

fn underLights(color: vec4f, input: Shaped, isOrthographic: bool) -> vec3f {
  let toEyeSpace = mat3x3f(floats(runs, 5u).xyz, floats(runs, 6u).xyz, floats(runs, 7u).xyz);
  let position = input.point.xyz * toEyeSpace;
  let toEye = select(-normalize(position), vec3f(0.0, 0.0, 1.0) * toEyeSpace, isOrthographic);
  let normal = normalize(vec3f(input.bulge, sqrt(max(1.0 - dot(input.bulge, input.bulge), 0.1)))) * toEyeSpace;
  @if(WITH_PROBES) { shaded = Shaded(position, normal, input.clip.xy); }
  var direct = vec3f();
  if SUN { direct = scattered(sunlight(position, lighting.toSun, true), normal, toEye) * sunTint(); }
  if LAMPS {
    var list = lightsAt(position);
    while nextLight(&list) { direct += scattered(incident(list, position, vec3f(), true), normal, toEye); }
  }
  let lit = color.rgb * (direct / PI + diffuseLight(normal));
  // The fog's own light is added only as far as the particle covers what is behind it.
  return clamp(fogged(lit, position, toEye) - fogged(vec3f(), position, toEye) * (1.0 - color.a), vec3f(), vec3f(BRIGHTEST));
}

@fragment fn color(input: Shaped) -> @location(0) vec4f {
  var color = input.color * pictureAt(input.local, input.box, input.paint);
  let projection = projectionOfEye();
  if input.point.w > 0.0 {
    let depth = textureLoad(sceneDepth, vec2i(input.clip.xy), 0).r;
    let solid = (projection[3].z - depth * projection[3].w) / max(projection[2].z - depth * projection[2].w, 1e-30);
    let own = -input.point.z;
    let near = (projection[3].z - projection[3].w) / (projection[2].z - projection[2].w);
    color *= smoothstep(0.0, 1.0, min(solid - own, own - near) / input.point.w);
  }
  if ((u32(input.paint.x) & LIT) != 0u && any(color > vec4f())) {
    color = vec4f(underLights(color, input, projection[3].w != 0.0), color.a);
  }
  return color;
}
