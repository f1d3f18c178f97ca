// Uses every binding of the lights, so that a recorded draw shows what a mesh would see.

import super::super::super::super::src::view::lights::lights::{incident, lightsAt, nextLight, sunlight};

@vertex fn corner() -> @builtin(position) vec4f {
  return vec4f();
}

@fragment fn light(@builtin(position) at: vec4f) -> @location(0) vec4f {
  var list = lightsAt(at.xyz);
  var sum = sunlight(at.xyz, at.xyz, true).radiance;
  while (nextLight(&list)) {
    sum += incident(list, at.xyz, at.xyz, true).radiance;
  }
  return vec4f(sum, 1.0);
}
