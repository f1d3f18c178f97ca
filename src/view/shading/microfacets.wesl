// GGX with height-correlated masking and Schlick's Fresnel term, as in glTF's appendix B.

const PI = 3.14159265;

fn fifthPower(x: f32) -> f32 {
  let square = x * x;
  return square * square * x;
}

// Distribution times visibility, times π. `width` is roughness to the fourth power.
fn ggx(width: f32, toLight: f32, toEye: f32, toHalf: f32) -> f32 {
  // Arranged so that rounding can't bring it to zero at the peak.
  let falloff = 1.0 - toHalf * toHalf + toHalf * toHalf * width;
  let masking = toLight * sqrt(mix(toEye * toEye, 1.0, width)) + toEye * sqrt(mix(toLight * toLight, 1.0, width));
  return 0.5 * width / (falloff * falloff * masking);
}

// One bounce off the facets reflects x·F0 + y·F90 of an even light. These least-squares fits are within
// 0.005 of the integral until the last 9° before grazing, and take less time than a table would.
fn ggxAlbedo(roughness: f32, toEye: f32) -> vec2f {
  let alpha = roughness * roughness;
  let hidden = alpha / (0.5 * toEye + alpha);
  let byAngle = vec4f(1.0, hidden, hidden * hidden, hidden * hidden * hidden) * hidden;
  let byRoughness = vec4f(1.0, alpha, alpha * alpha, alpha * alpha * alpha);
  let lost = mat4x4f(
    0.018, -0.104, 1.736, -1.801,
    -0.24, 3.294, -9.68, 7.196,
    -3.462, 26.293, -35.496, 12.265,
    13.143, -57.877, 76.425, -31.656,
  );
  let tilt = mat4x4f(
    -0.009, -0.274, 0.68, -0.561,
    2.559, -16.301, 22.609, -9.603,
    28.484, -71.744, 60.536, -16.583,
    -28.805, 87.105, -89.107, 30.565,
  );
  let fresnel = fifthPower(saturate(1.0 - toEye + dot(byAngle, tilt * byRoughness)));
  return vec2f(1.0 - fresnel, fresnel) * saturate(1.0 - dot(byAngle, lost * byRoughness));
}

// What further bounces between facets multiply that by: the sum of Fdez-Agüera's series (2019).
fn bounceGain(f0: vec3f, f90: f32, albedo: vec2f) -> vec3f {
  return 1.0 / (1.0 - (1.0 - albedo.x - albedo.y) * mix(f0, vec3f(f90), 1.0 / 21.0));
}

// How much of a reflection is left where `occlusion` of the diffuse light is: Lagarde's formula (2014),
// with its powers replaced by their first terms.
fn specularOcclusion(occlusion: f32, roughness: f32, toEye: f32) -> f32 {
  var gloss = saturate(1.0 - 1.3 * roughness);
  gloss *= gloss;
  gloss *= gloss;
  let open = toEye + occlusion;
  return select(saturate(occlusion + gloss * gloss * (open - 1.0) / (open + 1.0)), 1.0, occlusion >= 1.0);
}

// A pale surface throws light back into its own crevices (Jimenez and others, 2016).
fn withBounces(open: f32, albedo: vec3f) -> vec3f {
  let scale = (2.0404 * open - 4.7951) * open + 2.7547;
  let bias = (0.6417 - 0.3324 * open) * open + 0.6903;
  return open * max(albedo * scale + bias, vec3f(1.0));
}
