// The light of a glowing rectangle, in closed form. Vectors are in the surface's frame, where Z is its normal.
//
// A cosine lobe's integral over a polygon is a sum over its edges (Lambert, 1760), which gives the diffuse light
// exactly. With the surface stretched until its roughness is 1, the GGX facets that the eye sees are a cosine lobe
// too (Heitz, 2018). So the same sum, round the facets that mirror the rectangle's outline, gives the specular light.

import super::super::shading::microfacets::{PI, fifthPower};

// Its centre, and from there to the middles of two sides.
struct Rectangle {
  centre: vec3f,
  across: vec3f,
  up: vec3f,
}

struct Caught {
  // What a white matte surface shows under a luminance of 1.
  matte: f32,
  // The mean way to the light.
  direction: vec3f,
  // The lobe reflects x·F0 + y·F90.
  gloss: vec2f,
}

// An arc's axis times its angle. Round a polygon they add up to twice the integral of direction over it.
fn arc(start: vec3f, end: vec3f) -> vec3f {
  // The difference keeps a short arc's digits, and the series those that a GPU's `atan2` loses.
  let chord = end - start;
  let axis = cross(start, chord);
  let drop = 0.5 * dot(chord, chord);
  let sine = max(length(axis), 1e-9);
  let series = 1.0 + drop * (1.0 / 3.0 + drop * (2.0 / 15.0 + drop * (2.0 / 35.0)));
  return axis * select(atan2(sine, 1.0 - drop) / sine, series, drop < 0.1);
}

fn unitOf(direction: vec3f) -> vec3f {
  return direction * inverseSqrt(max(dot(direction, direction), 1e-30));
}

fn stretchedFacet(toLight: vec3f, toEye: vec3f, alpha: vec2f) -> vec3f {
  return unitOf((unitOf(toLight) + toEye) / vec3f(alpha, 1.0));
}

// The facets of an edge lie on a curve. Four arcs follow it, most closely where the lobe is brightest.
fn facetArcs(start: vec3f, end: vec3f, toEye: vec3f, alpha: vec2f) -> vec3f {
  let mirrored = vec3f(-toEye.xy, toEye.z);
  let ends = vec2f(dot(mirrored, start), dot(mirrored, end));
  let pull = max(ends - dot(start, end) * ends.yx, vec2f()) + 1e-3 * distance(start, end) + 1e-9;
  let width = max(alpha.x, alpha.y);
  let nearest = mix(pull.y / (pull.x + pull.y), 0.5, width);
  let reach = 0.2 + 0.3 * width;
  let first = stretchedFacet(start, toEye, alpha);
  let before = stretchedFacet(mix(start, end, mix(nearest, 0.0, reach)), toEye, alpha);
  let middle = stretchedFacet(mix(start, end, nearest), toEye, alpha);
  let after = stretchedFacet(mix(start, end, mix(nearest, 1.0, reach)), toEye, alpha);
  return arc(first, before) + arc(before, middle) + arc(middle, after) + arc(after, stretchedFacet(end, toEye, alpha));
}

// One plus twice Smith's Λ.
fn hiding(direction: vec3f, alpha: vec2f) -> f32 {
  return length(direction * vec3f(alpha, 1.0)) / max(direction.z, 1e-4);
}

// `alpha` is the square of the roughness along X and along Y.
fn underRectangle(rectangle: Rectangle, toEye: vec3f, alpha: vec2f) -> Caught {
  var outline = vec3f();
  var facets = vec3f();
  var corner = rectangle.centre - rectangle.across - rectangle.up;
  var side = 2.0 * rectangle.across;
  var nextSide = 2.0 * rectangle.up;
  // Where the outline goes below the horizon, and where it comes back. A fifth edge joins them.
  var setting = vec3f();
  var rising = vec3f();
  for (var edge = 0; edge < 5; edge++) {
    var start = setting;
    var end = rising;
    if edge < 4 {
      start = corner;
      corner += side;
      end = corner;
      let turned = -side;
      side = nextSide;
      nextSide = turned;
      if max(start.z, end.z) <= 0.0 { continue; }
      if min(start.z, end.z) <= 0.0 {
        let crossing = mix(start, end, start.z / (start.z - end.z));
        if start.z > 0.0 { end = crossing; setting = crossing; } else { start = crossing; rising = crossing; }
      }
    } else if dot(start, start) * dot(end, end) == 0.0 { break; }
    start = unitOf(start);
    end = unitOf(end);
    outline += arc(start, end);
    facets += facetArcs(start, end, toEye, alpha);
  }

  let eye = normalize(toEye * vec3f(alpha, 1.0));
  let seen = dot(facets, eye);
  let share = saturate(abs(seen) / (PI * (1.0 + eye.z)));
  // Shadowing and Fresnel's term are taken at the mean facet. A wide lobe's light is lower than that facet's.
  let facet = unitOf(facets * sign(seen) * vec3f(alpha, 1.0));
  let cosine = saturate(dot(facet, toEye));
  let toLight = 2.0 * cosine * facet - toEye;
  let width = sqrt(alpha.x * alpha.y);
  let height = saturate(toLight.z * (1.0 - 1.2 * share * width / (2.0 - width)));
  let lowered = vec3f(unitOf(vec3f(toLight.xy + 1e-6, 0.0)).xy * sqrt(1.0 - height * height), height);
  let hidden = hiding(toEye, alpha);
  let fresnel = fifthPower(1.0 - cosine);
  let gloss = vec2f(1.0 - fresnel, fresnel) * share * (1.0 + hidden) / (hidden + hiding(lowered, alpha));
  return Caught(abs(outline.z) / (2.0 * PI), unitOf(outline) * sign(outline.z), gloss);
}
