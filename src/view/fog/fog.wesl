// The lit air between a surface and the eye.

override WITH_FOG: bool = false;

// A surface that `adds` to what is behind it is only dimmed.
fn throughFog(color: vec3f, position: vec3f, adds: bool) -> vec3f {
  return color;
}
