// What effects have worked out for each pixel before the meshes are lit.

import super::prepass::{codeIn, distanceCode};

override WITH_SCREEN: bool = false;
// Whether the mesh is one that the prepass draws.
override SOLID: bool = false;

// For solid meshes, the prepass's `screen`. For blended ones, what lies behind them. It is one texel if there is none.
@group(2) @binding(4) var screen: texture_2d<f32>;

// The point that is being shaded, for what lies behind the gates. Set it before asking for any light.
struct Shaded {
  // From the eye.
  position: vec3f,
  geometricNormal: vec3f,
  pixel: vec2f,
}
var<private> shaded: Shaded;
// The sun's visibility where it was traced, and otherwise negative.
var<private> tracedSun: f32 = -1.0;

// Codes within this of each other are of one surface. It is a distance of 0.2%.
const SAME_SURFACE = 8.0;

// Gives how open the point is. With MSAA a mesh is also shaded in pixels whose middle shows another, and there it takes
// the neighbour that is most nearly as far away.
fn readScreen() -> f32 {
  let last = vec2i(textureDimensions(screen)) - 1;
  if !SOLID || last.x + last.y == 0 { return 1.0; }
  let own = distanceCode(shaded.position);
  let middle = vec2i(shaded.pixel);
  var best = textureLoad(screen, middle, 0);
  var gap = abs(codeIn(best) - own);
  if gap > SAME_SURFACE {
    for (var nth = 0; nth < 9; nth++) {
      let other = textureLoad(screen, clamp(middle + vec2i(nth % 3, nth / 3) - 1, vec2i(), last), 0);
      let otherGap = abs(codeIn(other) - own);
      if otherGap < gap {
        gap = otherGap;
        best = other;
      }
    }
  }
  // Green is 1 where the sun wasn't traced, so 254 of 255 stands for full sun.
  if best.g < 1.0 { tracedSun = best.g * (255.0 / 254.0); }
  return best.r;
}
