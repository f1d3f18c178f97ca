// The boxes of baked light that are in sight. `uniforms.ts` fills them in, and `atlas.ts` lays out their texels.

struct Box {
  // From the eye's space to metres along the box's own axes, from its middle. Multiply on the left.
  toBox: mat3x4f,
  half: vec3f,
  // One over how far outside it its light reaches.
  sharpness: f32,
}

struct Volume {
  box: Box,
  cells: vec3f,
  intensity: f32,
  // In texels along the atlas's rows.
  probesAt: f32,
  bricksAt: f32,
  steps: f32,
  unused: f32,
}

struct Reflection {
  box: Box,
  // Where it was seen from, in the box.
  eye: vec3f,
  intensity: f32,
  corner: vec2f,
  // Negative if it isn't projected.
  side: f32,
  brightness: f32,
}

// Each list has the smallest box first.
struct Probes {
  // Of volumes, and of reflections.
  counts: vec4f,
  volumes: array<Volume, 8>,
  reflections: array<Reflection, 16>,
}

@group(2) @binding(8) var<uniform> probes: Probes;
@group(2) @binding(9) var probeAtlas: texture_2d<f32>;

fn atlasTexel(index: u32) -> vec4f {
  return textureLoad(probeAtlas, vec2u(index & 2047u, index >> 11u), 0);
}

// How far a point is past the box's sides, along each axis.
fn pastSides(box: Box, inBox: vec3f) -> vec3f {
  // With MSAA a pixel in a corner is shaded a little way inside the wall, and the way to the eye leads out.
  let toEye = vec3f(box.toBox[0].w, box.toBox[1].w, box.toBox[2].w) - inBox;
  let nearer = inBox + toEye * (0.15 / max(length(toEye), 0.15));
  return max(min(abs(inBox), abs(nearer)) - box.half, vec3f());
}

// 1 in the box. It falls in a straight line, so two boxes that are their `fade` apart fill the doorway between them.
fn shareOf(box: Box, inBox: vec3f) -> f32 {
  return saturate(1.0 - length(pastSides(box, inBox)) * box.sharpness);
}
