// What a game's material imports as `tickwright`.

import super::super::shading::shade::Surface as LitSurface;
import super::maps::{map5, map6, map7, map8, map9, reader5, reader6, reader7, reader8, reader9, units};
import super::maps::{WITH_MAP6, WITH_MAP7, WITH_MAP8, WITH_MAP9};
import super::surface::{Fragment as MeshFragment, Vertex as MeshVertex};

alias Vertex = MeshVertex;
alias Fragment = MeshFragment;
alias Surface = LitSurface;
// The type of a parameter that names an image.
alias Image = u32;

fn orWhite(image: Image, found: vec4f) -> vec4f {
  return select(vec4f(1), found, units.all[image + 5u].mode > 0.0);
}

// Linear, with straight alpha. It is white where no image was given.
fn sample(image: Image, uv: vec2f) -> vec4f {
  var found = vec4f(1);
  switch image {
    case 0u { found = textureSample(map5, reader5, uv); }
    case 1u { if WITH_MAP6 { found = textureSample(map6, reader6, uv); } }
    case 2u { if WITH_MAP7 { found = textureSample(map7, reader7, uv); } }
    case 3u { if WITH_MAP8 { found = textureSample(map8, reader8, uv); } }
    default { if WITH_MAP9 { found = textureSample(map9, reader9, uv); } }
  }
  return orWhite(image, found);
}

// At one mip level, as a vertex function must.
fn sampleLevel(image: Image, uv: vec2f, level: f32) -> vec4f {
  var found = vec4f(1);
  switch image {
    case 0u { found = textureSampleLevel(map5, reader5, uv, level); }
    case 1u { if WITH_MAP6 { found = textureSampleLevel(map6, reader6, uv, level); } }
    case 2u { if WITH_MAP7 { found = textureSampleLevel(map7, reader7, uv, level); } }
    case 3u { if WITH_MAP8 { found = textureSampleLevel(map8, reader8, uv, level); } }
    default { if WITH_MAP9 { found = textureSampleLevel(map9, reader9, uv, level); } }
  }
  return orWhite(image, found);
}
