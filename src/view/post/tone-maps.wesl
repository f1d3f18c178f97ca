// Each takes exposed linear light with sRGB's primaries, and gives what a display shows, still linear.

import super::screen::peakOf;

// Khronos PBR Neutral. It takes off what a dielectric reflects head on, and leaves the rest alone below 0.76.
fn neutral(light: vec3f) -> vec3f {
  let toe = min(min(light.r, light.g), min(light.b, 0.08));
  let color = light - toe * (1.0 - 6.25 * toe);
  let peak = max(peakOf(color), 0.76);
  let shown = 1.0 - 0.0576 / (peak - 0.52);
  return mix(vec3f(shown), color * (shown / peak), 1.0 / (0.15 * (peak - shown) + 1.0));
}

// Troy Sobotka's AgX, in Rec. 2020 as Blender has it, with Benjamin Wrensch's polynomial for the curve.
fn agx(light: vec3f) -> vec3f {
  // The change to Rec. 2020 and the inset, multiplied out.
  let inset = mat3x3f(0.54481, 0.14042, 0.08882, 0.37380, 0.75411, 0.17886, 0.08138, 0.10540, 0.73232) * light;
  // 16.5 stops, of which 10 are below middle grey.
  let x = saturate((log2(max(inset, vec3f(1e-10))) + 12.47393) / 16.5);
  let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  let outset = mat3x3f(1.1271, -0.14133, -0.14133, -0.11061, 1.15782, -0.11061, -0.01649, -0.01649, 1.25194) * curve;
  let wide = pow(max(outset, vec3f()), vec3f(2.2));
  return mat3x3f(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187) * wide;
}

// Stephen Hill's fit of the ACES rendering and output transforms, brightened by 1 / 0.6 as is usual on the web.
fn aces(light: vec3f) -> vec3f {
  let wide = mat3x3f(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * light / 0.6;
  let curve = (wide * (wide + 0.0245786) - 0.000090537) / (wide * (0.983729 * wide + 0.432951) + 0.238081);
  return mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * curve;
}
