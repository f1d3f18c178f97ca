// The "Charlie" lobe of KHR_materials_sheen (Estevez and Kulla, 2017).

// Beyond these the lobe is a line along the silhouette, and reflects more than it receives.
const LEAST_SHEEN_ROUGHNESS = 0.15;
const LEAST_SHEEN_COSINE = 0.04;

fn fibreCurve(cosine: f32, alpha: f32) -> f32 {
  let gloss = (1.0 - alpha) * (1.0 - alpha);
  let fit = mix(vec4f(21.5473, 3.82987, 0.19823, -1.9776), vec4f(25.3245, 3.32435, 0.16801, -1.27393), gloss);
  return fit.x / (1.0 + fit.y * pow(cosine, fit.z)) + fit.w * cosine - mix(4.32054, 4.85967, gloss);
}

fn fibreMasking(cosine: f32, alpha: f32) -> f32 {
  let near = fibreCurve(max(min(cosine, 1.0 - cosine), 1e-5), alpha);
  return exp(select(2.0 * fibreCurve(0.5, alpha) - near, near, cosine < 0.5));
}

// Distribution times visibility, times π and the light's cosine.
fn sheenLobe(roughness: f32, toLight: f32, toEye: f32, toHalf: f32) -> f32 {
  let alpha = roughness * roughness;
  let eye = max(toEye, LEAST_SHEEN_COSINE);
  let fibres = (1.0 + 0.5 / alpha) * pow(max(1.0 - toHalf * toHalf, 1e-6), 0.5 / alpha);
  let masking = 1.0 + fibreMasking(eye, alpha) + fibreMasking(toLight, alpha);
  // The fade hides the step that the lobe has at the edge of the lit side.
  return fibres * saturate(toLight * 50.0) / (4.0 * eye * masking);
}

// How much of an even light it reflects: a least-squares fit, typically within 0.01 of the integral.
fn sheenAlbedo(roughness: f32, toEye: f32) -> f32 {
  let eye = max(toEye, LEAST_SHEEN_COSINE);
  let fit = mat3x3f(-1.208, 1.131, 0.362, -0.606, -0.687, -0.875, 3.837, -2.059, -2.522);
  return saturate(exp2(dot(vec3f(1.0, roughness, 1.0 / roughness), fit * vec3f(1.0, sqrt(eye), eye * eye))));
}
