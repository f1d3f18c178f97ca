// Tiles of 1 m in two shades, which show speed and distance on a plain floor.
import tickwright::{Fragment, Surface};

struct Params {
  @initial(0.1) contrast: f32,
}

fn surface(given: Surface, fragment: Fragment, params: Params) -> Surface {
  let at = (fragment.worldPosition.xz + 0.25) * 3.14159;
  // Each edge is a pixel wide, so that far tiles blend and don't shimmer.
  let side = clamp(sin(at) / max(fwidth(at), vec2f(0.0001)), vec2f(-1.0), vec2f(1.0));

  var out = given;
  out.color = vec4f(given.color.rgb * (1.0 - params.contrast * (1.0 + side.x * side.y)), 1.0);
  return out;
}
