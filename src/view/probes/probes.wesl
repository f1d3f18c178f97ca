// The light that probes have recorded, at the point that `shaded` names.

override WITH_PROBES: bool = false;
override WITH_IRRADIANCE: bool = false;

// `sky` is what the surroundings alone would give.
fn probedReflection(sky: vec3f, direction: vec3f, roughness: f32) -> vec3f {
  return sky;
}

fn probedDiffuse(sky: vec3f, normal: vec3f) -> vec3f {
  return sky;
}
