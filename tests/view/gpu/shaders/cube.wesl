struct Placement {
  turn: mat3x3f,
  center: vec3f,
  scale: f32,
  color: vec3f,
}

@group(0) @binding(0) @dynamic var<uniform> placement: Placement;
@group(0) @binding(1) var<uniform> near: f32;

struct Surface {
  @builtin(position) position: vec4f,
  @location(0) normal: vec3f,
}

@vertex fn place(@location(0) position: vec3f, @location(1) normal: vec4f) -> Surface {
  let seen = placement.turn * position * placement.scale + placement.center;
  return Surface(vec4f(seen.xy * 2, near, -seen.z), placement.turn * normal.xyz);
}

// The inside of a cube is green.
@fragment fn shade(in: Surface, @builtin(front_facing) outside: bool) -> @location(0) vec4f {
  let light = 0.1 + 0.9 * max(0, dot(in.normal, vec3f(0.3, 0.8, 0.5)));
  return vec4f(select(vec3f(0, 1, 0), placement.color, outside) * light, 1);
}
