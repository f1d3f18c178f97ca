// One material for every model. Their white parts take the mesh's tint, their pink parts shine with it, and the rest stay grey.
import tickwright::{Fragment, Surface, Vertex};

// The engine tints a vertex's colour, so what it says of the part goes on in the UVs, which the models don't use.
fn vertex(given: Vertex) -> Vertex {
  var out = given;
  out.uv = given.color.rg;
  out.color = vec4f(1.0);
  return out;
}

fn surface(given: Surface, fragment: Fragment) -> Surface {
  let isPainted = step(0.99, fragment.uv.x);
  let isLit = isPainted * step(fragment.uv.y, 0.5);

  var out = given;
  out.color = vec4f(mix(vec3f(fragment.uv.y), given.color.rgb, isPainted) * (1.0 - isLit), 1.0);
  // A little of its own light keeps paint readable in the shade.
  out.emissive = given.color.rgb * (0.12 * isPainted + 3.0 * isLit);
  out.metallic = 0.5 * step(fragment.uv.x, 0.2);
  out.roughness = 0.35;
  return out;
}
