// What meshes and the background both know of the surroundings. `uniforms.ts` fills it in.

// Leaves a half float room for blending.
const BRIGHTEST = 16000.0;

// How to read a cube.
struct Source {
  // The light that each of its four channels stands for.
  colors: mat4x4f,
  // The cosine and sine of its turn about Y.
  turn: vec2f,
  lastLevel: f32,
}

struct Mist {
  // With as much of the backdrop's own colour as its alpha leaves.
  color: vec4f,
  start: f32,
  density: f32,
  // One over the distance from its start to its end, or 0.
  ramp: f32,
  // One over the rise in which it thins by a factor of e, or 0.
  thinning: f32,
  // Above the eye.
  height: f32,
  // How far from straight ahead an orthographic view looks at the backdrop, for each metre from its axis.
  spread: f32,
}

struct Surroundings {
  light: Source,
  backdrop: Source,
  mist: Mist,
  // Irradiance over π: nine colours for harmonics, then a colour and an axis for each lobe.
  irradiance: array<vec4f, 15>,
  // How much of the sun's light gets through the air.
  sunTint: vec4f,
  // From clip space to a direction.
  rays: mat4x4f,
  // Toward the sun, and the disc's radius.
  sun: vec4f,
  disc: vec4f,
  halo: vec4f,
  starlight: f32,
  backdropLevel: f32,
  // How much of the background the fog may cover.
  cover: f32,
  // 0 where only fog is drawn.
  opacity: f32,
}

fn turned(direction: vec3f, turn: vec2f) -> vec3f {
  return vec3f(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
}

// How much is hidden of what lies `distance` along a ray that ends `height` above the eye, rising by `slope`.
fn mistAmount(mist: Mist, distance: f32, height: f32, slope: f32) -> f32 {
  let through = max(distance - mist.start, 0.0);
  // The logarithms of the density where the ray enters and ends, and from them its mean along the ray.
  let last = (mist.height - height) * mist.thinning;
  let change = through * slope * mist.thinning;
  let span = abs(change) + 1e-2;
  let mean = exp(min(last + max(change, 0.0), 40.0)) * (1.0 - exp(-span)) / span * 1.005;
  let depth = through * mean;
  return 1.0 - exp(-mist.density * depth) * (1.0 - smoothstep(0.0, 1.0, mist.ramp * depth));
}
