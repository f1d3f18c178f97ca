// The light that comes from all round, and the air between a surface and the eye.

@if(WITH_PROBES) import super::super::probes::probes::{probedDiffuse, probedReflection, WITH_PROBES};
import super::surroundings::{Surroundings, mistAmount, turned};

@group(2) @binding(0) var<uniform> surroundings: Surroundings;
@group(2) @binding(1) var lightCube: texture_cube<f32>;
@group(2) @binding(2) var backdropCube: texture_cube<f32>;
@group(2) @binding(3) var cubeSampler: sampler;

fn irradianceLobe(normal: vec3f, color: vec4f, axis: vec4f) -> vec3f {
  return color.rgb * abs(dot(normal, axis.xyz));
}

fn skyDiffuse(normal: vec3f) -> vec3f {
  let n = turned(normal, surroundings.light.turn);
  let light = surroundings.irradiance[0].rgb
    + surroundings.irradiance[1].rgb * n.x
    + surroundings.irradiance[2].rgb * n.y
    + surroundings.irradiance[3].rgb * n.z
    + surroundings.irradiance[4].rgb * (n.x * n.y)
    + surroundings.irradiance[5].rgb * (n.y * n.z)
    + surroundings.irradiance[6].rgb * (n.z * n.x)
    + surroundings.irradiance[7].rgb * (n.x * n.x - n.z * n.z)
    + surroundings.irradiance[8].rgb * (3.0 * n.y * n.y - 1.0)
    + irradianceLobe(n, surroundings.irradiance[9], surroundings.irradiance[10])
    + irradianceLobe(n, surroundings.irradiance[11], surroundings.irradiance[12])
    + irradianceLobe(n, surroundings.irradiance[13], surroundings.irradiance[14]);
  return max(light, vec3f());
}

// What a white matte surface shows.
fn diffuseLight(normal: vec3f) -> vec3f {
  @if(WITH_PROBES) if WITH_PROBES { return probedDiffuse(skyDiffuse(normal), normal); }
  return skyDiffuse(normal);
}

// What a white metal shows.
fn reflectedLight(normal: vec3f, toEye: vec3f, roughness: f32) -> vec3f {
  // A rough lobe leans toward the normal.
  let alpha = roughness * roughness;
  let direction = turned(mix(reflect(-toEye, normal), normal, alpha * alpha), surroundings.light.turn);
  // The inverse of `roughnessOfSide`.
  let level = surroundings.light.lastLevel - 5.0 * (1.0 - roughness) * (1.0 - roughness);
  let sky = (surroundings.light.colors * textureSampleLevel(lightCube, cubeSampler, direction, max(level, 0.0))).rgb;
  @if(WITH_PROBES) if WITH_PROBES {
    return probedReflection(sky, mix(reflect(-toEye, normal), normal, alpha * alpha), roughness);
  }
  return sky;
}

fn sunTint() -> vec3f {
  return surroundings.sunTint.rgb;
}

// The fog's colour in front of a surface, and how much of the surface it hides.
fn fogBefore(position: vec3f, toEye: vec3f) -> vec4f {
  let mist = surroundings.mist;
  let distance = -dot(position, toEye);
  let direction = turned((position + toEye * distance) * mist.spread - toEye, surroundings.backdrop.turn);
  let amount = mistAmount(mist, distance, position.y, -toEye.y);
  // Only what is all but hidden takes the backdrop's details, or it would look like glass.
  let level = mix(surroundings.backdrop.lastLevel, surroundings.backdropLevel, amount * amount * amount);
  let behind = surroundings.backdrop.colors * textureSampleLevel(backdropCube, cubeSampler, direction, level);
  return vec4f(mix(behind.rgb, mist.color.rgb, mist.color.a), amount);
}
