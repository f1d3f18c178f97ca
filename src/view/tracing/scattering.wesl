// Samples the mesh shader's own layers, as core/rays/scattering.ts does.

import super::super::lights::lights::Incident;
import super::super::shading::microfacets::PI;
import super::super::shading::shade::{COAT_F0, greatest, Layers, layersOf, underLight};
import super::super::shading::sheen::sheenAlbedo;
import super::facets::{about, facetDensity, pickFacet};
import super::paint::Paint;

struct Scattering {
  layers: Layers,
  toEye: vec3f,
  // The share of the light that comes through.
  clear: vec3f,
  // Of picking the matte, coat, base and clear lobes. They are all 0 if it scatters nothing.
  chances: vec4f,
  // What the coat reflects of an even light.
  coated: f32,
}

struct Scattered {
  // The share of a light's illuminance that reaches the eye as radiance.
  value: vec3f,
  // The chance, for each steradian, that `pickBounce` reflects that way.
  density: f32,
  isMostlyMatte: bool,
}

struct Bounce {
  direction: vec3f,
  // What to multiply the light from there by.
  weight: vec3f,
  density: f32,
  isMatte: bool,
  isThrough: bool,
}

fn mean(color: vec3f) -> f32 {
  return dot(color, vec3f(1.0 / 3.0));
}

fn scatteringOf(paint: Paint, toEye: vec3f) -> Scattering {
  var layers = layersOf(paint.surface, toEye, 0.0);
  let base = layers.base;
  let clear = layers.diffuse * paint.transmission;
  layers.diffuse -= clear;
  let worths = vec4f(
    mean(layers.diffuse) + greatest(layers.sheen) * sheenAlbedo(layers.sheenRoughness, base.toEye),
    layers.coatWeight * dot(layers.coat.albedo, vec2f(COAT_F0, 1.0)),
    mean(layers.f0 * base.albedo.x + layers.f90 * base.albedo.y),
    mean(clear),
  );
  return Scattering(layers, toEye, clear, worths / max(dot(worths, vec4f(1.0)), 1e-30), worths.y);
}

fn scatter(scattering: Scattering, toLight: vec3f) -> Scattered {
  let layers = scattering.layers;
  let base = layers.base;
  let cosine = dot(base.normal, toLight);
  if !(cosine > 0.0) { return Scattered(); }
  // As `underLight` rounds it, since near a mirror's peak the last bit counts.
  let sum = toLight + scattering.toEye;
  let toHalf = saturate(dot(base.normal, sum * inverseSqrt(max(dot(sum, sum), 1e-12))));
  let value = underLight(layers, scattering.toEye, Incident(toLight, vec3f(1.0)));
  let densities = vec3f(cosine, facetDensity(layers.coat.width, base.toEye, toHalf), facetDensity(base.width, base.toEye, toHalf));
  let matte = mean(layers.diffuse) * cosine;
  return Scattered(value / PI, dot(densities, scattering.chances.xyz) / PI, matte > 0.5 * mean(value));
}

// `ratio` is that of the indices of refraction at a volume's surface, and 0 at a thin wall.
fn pickBounce(scattering: Scattering, which: f32, pair: vec2f, ratio: f32) -> Bounce {
  let layers = scattering.layers;
  let chances = scattering.chances;
  let normal = layers.base.normal;
  let isMatte = which < chances.x;
  var direction = about(normal, sqrt(1.0 - pair.x), pair.y);
  if !isMatte {
    let roughness = select(layers.base.roughness, layers.coat.roughness, which < chances.x + chances.y);
    let facet = pickFacet(normal, scattering.toEye, roughness, pair);
    direction = reflect(-scattering.toEye, facet);
    if which >= 1.0 - chances.w {
      let refracted = refract(-scattering.toEye, facet, ratio);
      if ratio == 0.0 {
        direction -= 2.0 * max(dot(direction, normal), 0.0) * normal;
      } else if any(refracted != vec3f()) {
        direction = refracted;
      }
      return Bounce(direction, scattering.clear / chances.w, 0.0, false, true);
    }
  }
  let found = scatter(scattering, direction);
  return Bounce(direction, select(vec3f(), found.value / found.density, found.density > 0.0), found.density, isMatte, false);
}
