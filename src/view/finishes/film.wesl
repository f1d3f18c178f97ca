// The colours of a thin film: the model of Belcour and Barla (2017), as KHR_materials_iridescence approximates it.

import super::super::shading::microfacets::{PI, fifthPower};

// The extension gives the CIE observer as four Gaussians over wavenumber, in µm⁻¹: X, Y, Z, and X's second peak.
const OBSERVER_AREAS = vec4f(0.8466, 1.0002, 1.0011, 0.1539);
const OBSERVER_MEANS = vec4f(1.681, 1.7953, 2.2084, 2.2399);
const OBSERVER_VARIANCES = vec4f(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);

// The colour, from −1 to 1, of two waves whose paths differ by so many micrometres.
fn fringe(path: f32, shift: vec3f) -> vec3f {
  let phase = 2.0 * PI * path;
  let seen = OBSERVER_AREAS * cos(OBSERVER_MEANS * phase + shift.xyzx) * exp(-OBSERVER_VARIANCES * phase * phase);
  return (seen.x + seen.w) * vec3f(3.2405, -0.9693, 0.0556)
    + seen.y * vec3f(-1.5371, 1.876, -0.204)
    + seen.z * vec3f(-0.4985, 0.0416, 1.0572);
}

fn reflectanceBetween(first: vec3f, second: f32, cosine: f32) -> vec3f {
  let contrast = (first - second) / (first + second);
  return mix(contrast * contrast, vec3f(1.0), fifthPower(1.0 - cosine));
}

// What a base of reflectance `f0` reflects from under a film, whose thickness is in nanometres.
fn filmReflectance(f0: vec3f, given: f32, thickness: f32, toEye: f32) -> vec3f {
  let ior = max(given, 1.0);
  let inside = sqrt(max(1.0 - (1.0 - toEye * toEye) / (ior * ior), 0.0));
  let root = sqrt(clamp(f0, vec3f(), vec3f(0.9999)));
  let baseIor = (1.0 + root) / (1.0 - root);
  let top = reflectanceBetween(vec3f(1.0), ior, toEye);
  let bottom = reflectanceBetween(baseIor, ior, inside);
  // A wave turns over when something denser reflects it.
  let shift = select(vec3f(PI), vec3f(), baseIor < vec3f(ior));
  let path = 2e-3 * ior * thickness * inside;
  let roundTrip = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
  let entered = 1.0 - top;
  let returned = entered * entered * bottom / (1.0 - roundTrip);
  let fading = sqrt(roundTrip);
  let fringes = fading * fringe(path, shift) + roundTrip * fringe(2.0 * path, 2.0 * shift);
  return saturate(top + returned + 2.0 * (returned - entered) * fringes);
}
