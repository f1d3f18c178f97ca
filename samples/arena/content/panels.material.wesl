// Plates a box of any size, and runs a strip of light just inside the edges of each face.
import tickwright::{Fragment, Surface};

struct Params {
  @color @initial(0x35d6ff) trim: vec3f,
}

/// 1 within `width` of a line. It fades, and doesn't shimmer, where it is finer than a pixel.
fn stripe(distance: f32, width: f32, pixel: f32) -> f32 {
  return saturate((width - abs(distance)) / pixel + 0.5) * saturate(2.0 * width / pixel);
}

fn surface(given: Surface, fragment: Fragment, params: Params) -> Surface {
  // The face's size in metres, from how fast the world moves under its UVs.
  let across = dpdx(fragment.uv);
  let down = dpdy(fragment.uv);
  let right = dpdx(fragment.position);
  let below = dpdy(fragment.position);
  let area = max(abs(across.x * down.y - across.y * down.x), 1e-20);
  let size = vec2f(length(right * down.y - below * across.y), length(below * across.x - right * down.x)) / area;
  let pixel = max((abs(across) + abs(down)) * size, vec2f(0.0001));

  let plates = max(round(size / 2.0), vec2f(1.0));
  let cell = fragment.uv * plates;
  let toSeam = (0.5 - abs(fract(cell) - 0.5)) * size / plates;
  let seam = max(stripe(toSeam.x, 0.015, pixel.x), stripe(toSeam.y, 0.015, pixel.y));
  let shade = fract(sin(dot(floor(cell), vec2f(12.9, 7.3))) * 437.5);

  let toEdge = (0.5 - abs(fragment.uv - 0.5)) * size;
  let edge = min(toEdge.x, toEdge.y);
  let edgePixel = select(pixel.y, pixel.x, toEdge.x < toEdge.y);
  let isTop = step(0.5, fragment.normal.y);
  // A wall has one strip, along its top.
  let strip = mix(stripe(fragment.uv.y * size.y - 0.24, 0.035, pixel.y), stripe(edge - 0.24, 0.03, edgePixel), isTop);
  let rim = stripe(edge, 0.09, edgePixel);
  let foot = mix(smoothstep(-0.6, 1.0, fragment.worldPosition.y), 1.0, isTop);

  var out = given;
  out.color = vec4f(given.color.rgb * (0.86 + 0.14 * shade) * (1.0 - 0.75 * max(seam, rim)) * foot, 1.0);
  out.roughness = given.roughness - 0.12 * shade + 0.4 * seam;
  out.emissive = params.trim * strip * 3.0;
  return out;
}
