// Draws the mean of a film's paths over the background, with depth, in place of the meshes.

import super::super::post::screen::{Spot, coverCorner};
import super::super::shading::ambient::fogBefore;
import super::super::shading::surroundings::BRIGHTEST;
import super::film::{depthSums, directionAt, film, lightSums, placeAt};

struct Developed {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn develop(spot: Spot) -> Developed {
  let texel = vec2i(spot.pixel.xy);
  let sums = textureLoad(lightSums, texel, 0);
  let light = sums / f32(film.taken + film.adding);
  let depth = bitcast<f32>(textureLoad(depthSums, texel, 0).r) / max(sums.a, 1.0);
  let fog = fogBefore(placeAt(spot.pixel.xy, max(depth, 1e-9)), -directionAt(spot.pixel.xy));
  let color = select(light.rgb, mix(light.rgb, fog.rgb * light.a, fog.a), sums.a > 0.0);
  return Developed(vec4f(clamp(color, vec3f(), vec3f(BRIGHTEST)), light.a), depth);
}
