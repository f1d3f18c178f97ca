const SEVEN = 7u;
override LIT = false;
override COUNT: u32 = SEVEN;
override SHIFT: i32 = -2;
override GAIN2: f32 = 0.5;

@group(0) @binding(0) var<uniform> light: vec4u;
@group(2) @binding(0) var table: texture_2d<u32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn report() -> @location(0) vec4u {
  var lit = 0u;
  if LIT { lit = light.x + textureLoad(table, vec2u(), 0).x; }
  return vec4u(lit, COUNT, u32(SHIFT + 10), bitcast<u32>(GAIN2));
}
