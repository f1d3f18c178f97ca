// Grass and cloth. A vertex is as free as its u.
import tickwright::{Fragment, Surface, Vertex};

struct Params {
  // How far a free vertex moves, in metres.
  reach: f32,
  // Radians of flutter from the fixed end to the free one.
  ripples: f32,
}

fn vertex(given: Vertex, params: Params) -> Vertex {
  let freedom = given.uv.x;
  let place = given.origin.xz + given.position.xz;
  let gust = sin(given.time * (2.0 + 0.4 * params.ripples) - dot(place, vec2f(0.7, 0.4)) - freedom * params.ripples);
  var out = given;
  out.position += vec3f(0.45, 0.35, 0.8) * gust * freedom * params.reach;
  // Light passes through thin things, so both sides are lit much as the ground is.
  out.normal = normalize(vec3f(-0.4 + 0.3 * gust, 1.0, -0.25));
  return out;
}

fn surface(given: Surface, fragment: Fragment) -> Surface {
  var out = given;
  out.normal = normalize(fragment.normal);
  out.geometricNormal = out.normal;
  return out;
}
