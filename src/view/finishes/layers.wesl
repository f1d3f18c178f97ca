// How a film, a grain and transmission change a surface's layers.

import super::super::lights::lights::Incident;
import super::super::shading::microfacets::{bounceGain, ggx};
import super::super::shading::shade::{Layers, LEAST_ROUGHNESS, Surface, greatest};
import super::film::filmReflectance;

override ANISOTROPIC: bool = false;
override IRIDESCENT: bool = false;
override TRANSMITS: bool = false;

// The share of what is behind that comes through the surface that was last shaded.
var<private> passed: vec3f;

// How rough it is to what goes through, as a square. At an IOR of 1 no facet bends anything.
fn frosting(surface: Surface) -> f32 {
  return saturate(surface.roughness * surface.roughness) * saturate(surface.ior * 2.0 - 2.0);
}

// Its columns are the grain, the way across it and the normal. Any way serves where there is no grain.
fn frameAbout(normal: vec3f, grain: vec3f) -> mat3x3f {
  var across = cross(normal, grain);
  if dot(across, across) < 1e-8 { across = cross(normal, select(vec3f(1, 0, 0), vec3f(0, 1, 0), abs(normal.x) > 0.7)); }
  across = normalize(across);
  return mat3x3f(cross(across, normal), across, normal);
}

// `dielectric` is the non-metal's F0, and `left` the light that the layers above leave.
fn finished(given: Layers, surface: Surface, dielectric: vec3f, left: f32) -> Layers {
  var layers = given;
  if IRIDESCENT {
    let base = layers.base;
    let metallic = saturate(surface.metallic);
    let strength = select(0.0, saturate(surface.iridescence), surface.iridescenceThickness > 0.0);
    var onDielectric = vec3f();
    var onMetal = vec3f();
    if metallic < 1.0 { onDielectric = filmOver(dielectric, surface, base.toEye, base.albedo); }
    if metallic > 0.0 { onMetal = filmOver(surface.color.rgb, surface, base.toEye, base.albedo); }
    // The film's term is for the eye's angle already, so it stands for both F0 and F90.
    let film = mix(onDielectric, onMetal, metallic) * left;
    let entered = 1.0 - greatest(onDielectric) * (base.albedo.x + base.albedo.y);
    layers.f0 = mix(layers.f0, film, strength);
    layers.f90 = mix(layers.f90, film, strength);
    layers.diffuse = mix(layers.diffuse, surface.color.rgb * (left * (1.0 - metallic) * entered), strength);
  }
  if ANISOTROPIC {
    layers.grain = frameAbout(surface.normal, surface.anisotropyDirection);
    layers.anisotropy = saturate(surface.anisotropy);
  }
  if TRANSMITS {
    let clear = layers.diffuse * saturate(surface.transmission);
    layers.diffuse -= clear;
    layers.frosting = max(frosting(surface), LEAST_ROUGHNESS * LEAST_ROUGHNESS);
    passed = saturate(clear) * exp(-surface.absorption * surface.thickness);
  }
  return layers;
}

fn filmOver(f0: vec3f, surface: Surface, toEye: f32, albedo: vec2f) -> vec3f {
  let film = filmReflectance(f0, surface.iridescenceIor, surface.iridescenceThickness, toEye);
  return film * bounceGain(film, greatest(film), albedo);
}

// A light can't itself be seen, so clear glass doesn't show one. Frosted glass spreads it into a glow.
fn glowOf(layers: Layers) -> vec3f {
  return passed * smoothstep(0.01, 0.09, layers.frosting);
}

// Times π. A thin wall lets through what it would reflect of the light's mirror image.
fn fromBehind(layers: Layers, toEye: vec3f, light: Incident) -> vec3f {
  let normal = layers.base.normal;
  let toLight = saturate(-dot(normal, light.direction));
  let sum = reflect(light.direction, normal) + toEye;
  let toHalf = saturate(dot(normal, sum) * inverseSqrt(max(dot(sum, sum), 1e-12)));
  let lobe = ggx(layers.frosting * layers.frosting, toLight, layers.base.toEye, toHalf);
  return glowOf(layers) * light.radiance * (lobe * toLight);
}
