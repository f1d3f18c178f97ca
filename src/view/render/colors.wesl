// From sRGB bytes, as `packColor` makes them. Alpha stays straight.
fn toLinear(bytes: u32) -> vec4f {
  let color = vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
  let curved = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
  return vec4f(mix(color.rgb / 12.92, curved, step(vec3f(0.04045), color.rgb)), color.a);
}
