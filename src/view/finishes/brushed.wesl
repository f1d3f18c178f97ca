// GGX that is rougher along one direction, as in KHR_materials_anisotropy.

// The squares of the roughness along the grain and across it.
fn brushedAlpha(alpha: f32, strength: f32) -> vec2f {
  return vec2f(mix(alpha, 1.0, strength * strength), alpha);
}

// As `ggx`. The frame's columns are the grain, the way across it and the normal.
fn brushedGgx(frame: mat3x3f, alpha: vec2f, toLight: vec3f, toEye: vec3f, halfway: vec3f) -> f32 {
  let stretch = vec3f(alpha, 1.0);
  let facet = halfway * frame / stretch;
  let light = toLight * frame * stretch;
  let eye = toEye * frame * stretch;
  let falloff = max(dot(facet, facet), 1e-6);
  let masking = max(light.z, 0.0) * length(eye) + max(eye.z, 1e-4) * length(light);
  return 0.5 / (alpha.x * alpha.y * falloff * falloff * max(masking, 1e-9));
}

// One read of the surroundings stands for the stretched lobe, with the normal that a groove shows to the eye.
fn brushedNormal(frame: mat3x3f, toEye: vec3f, strength: f32, roughness: f32) -> vec3f {
  let groove = toEye - frame[1] * dot(toEye, frame[1]);
  var plain = 1.0 - strength * (1.0 - roughness);
  plain *= plain;
  return normalize(mix(normalize(groove + 1e-5 * frame[2]), frame[2], plain * plain));
}
