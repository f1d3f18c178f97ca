// What the prepass writes of a surface.

import super::prepass::{packDistance, packNormal};
import super::super::shading::ambient::fogBefore;
import super::super::shading::microfacets::{specularOcclusion, withBounces};
import super::super::shading::shade::{CLEARCOAT, COAT_F0, FOG, layersOf, Surface, UNLIT};

// Whether the third target is there.
override REFLECTANCE: bool = false;

struct Survey {
  @location(0) normals: vec4f,
  @location(1) screen: vec4f,
  // The factor on `reflectedLight`, for the normal and roughness in `normals`. Alpha is 0 where the surface is unlit.
  @location(2) reflectance: vec4f,
}

// Of a coated surface it describes the coat. It takes derivatives, so call it in uniform control flow.
fn surveyOf(surface: Surface, position: vec3f, toEye: vec3f) -> Survey {
  var normal = surface.normal;
  var roughness = surface.roughness;
  var reflectance = vec4f();
  if REFLECTANCE && !UNLIT {
    let across = dpdx(surface.geometricNormal);
    let down = dpdy(surface.geometricNormal);
    let layers = layersOf(surface, toEye, max(dot(across, across), dot(down, down)));
    let open = saturate(surface.occlusion);
    var gloss = layers.base;
    var factor = layers.f0 * gloss.albedo.x + layers.f90 * gloss.albedo.y;
    factor *= withBounces(specularOcclusion(open, gloss.roughness, gloss.toEye), factor);
    if CLEARCOAT && layers.coatWeight > 0.0 {
      gloss = layers.coat;
      let unblocked = specularOcclusion(open, gloss.roughness, gloss.toEye);
      factor = vec3f(layers.coatWeight * dot(gloss.albedo, vec2f(COAT_F0, 1.0)) * unblocked);
    }
    if FOG { factor *= 1.0 - fogBefore(position, toEye).a; }
    normal = gloss.normal;
    roughness = gloss.roughness;
    reflectance = vec4f(factor, 1.0);
  }
  // Points and lines may have no normal.
  normal = select(toEye, normal, dot(normal, normal) > 0.0);
  return Survey(packNormal(normal, roughness), vec4f(1.0, 1.0, packDistance(position)), reflectance);
}
