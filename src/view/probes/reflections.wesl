// Reflected light from probes' pictures of all directions.

import super::super::shading::ambient::cubeSampler;
import super::zones::{Reflection, pastSides, probeAtlas, probes, shareOf};

// From 0 to 1: see `BakedReflection`.
fn onOctahedron(direction: vec3f) -> vec2f {
  let fold = select(vec2f(1.0), vec2f(-1.0), direction.xz < vec2f()) * max(-direction.y, 0.0);
  return (direction.xz + fold) * (0.5 / dot(abs(direction), vec3f(1.0))) + 0.5;
}

fn levelAt(probe: Reflection, place: vec2f, level: f32) -> vec3f {
  let side = abs(probe.side);
  let width = side * exp2(-level);
  let corner = probe.corner + select(vec2f(), vec2f(side, side - 2.0 * width), level > 0.0);
  let uv = (corner + 0.5 + place * (width - 1.0)) / vec2f(textureDimensions(probeAtlas));
  return textureSampleLevel(probeAtlas, cubeSampler, uv, 0.0).rgb;
}

// Premultiplied by alpha, which is how much of the light the probes give. `around` is the brightness of the light at
// the point, and how well that is known: a rough surface in a dark corner sees less than the probe did.
fn reflectionAt(position: vec3f, direction: vec3f, roughness: f32, around: vec2f) -> vec4f {
  var found = vec4f();
  for (var index = 0u; index < u32(probes.counts.y) && found.a < 1.0; index++) {
    let probe = probes.reflections[index];
    let inBox = vec4f(position, 1.0) * probe.box.toBox;
    let share = min(shareOf(probe.box, inBox), 1.0 - found.a);
    if share > 0.0 {
      var way = normalize(vec4f(direction, 0.0) * probe.box.toBox);
      if probe.side > 0.0 {
        // A point that is past a side stands in a doorway, so that side gives way.
        let half = probe.box.half + 8.0 * pastSides(probe.box, inBox);
        let start = clamp(inBox, -half, half);
        let ahead = (half - start * sign(way)) / max(abs(way), vec3f(1e-6));
        let seen = start + way * (min(ahead.x, min(ahead.y, ahead.z)) + 1e-4) - probe.eye;
        // A wide lobe has no one point on the box.
        way = mix(normalize(seen), way, roughness * roughness);
      }
      let place = onOctahedron(way);
      let last = round(log2(abs(probe.side))) - 4.0;
      let level = max(last - 5.0 * (1.0 - roughness) * (1.0 - roughness), 0.0);
      let light = mix(levelAt(probe, place, floor(level)), levelAt(probe, place, ceil(level)), fract(level));
      let dimmed = min(around.x / max(probe.brightness, 1e-6), 1.0);
      found += vec4f(light * (probe.intensity * mix(1.0, dimmed, around.y * smoothstep(0.1, 0.6, roughness))), 1.0) * share;
    }
  }
  return found;
}
