// Diffuse light from grids of probes, of which a point uses only those that it can see.

import super::zones::{Volume, atlasTexel, probes, shareOf};

struct Irradiance {
  // A column each for red, green and blue: a constant, then a slope along each of the world's axes. Times `share`.
  light: mat3x4f,
  // How much of the point's light the volumes give.
  share: f32,
}

// Where a cell's own probes count for less, its spare makes up the rest.
const LEAST_WEIGHT = 1e-4;

fn probeAt(texel: u32) -> mat3x4f {
  return mat3x4f(atlasTexel(texel), atlasTexel(texel + 1u), atlasTexel(texel + 2u));
}

// The light at a place in the grid, where a cell is 1 across, along the volume's own axes.
fn gridLight(volume: Volume, place: vec3f) -> mat3x4f {
  let cell = min(floor(place), volume.cells - 1.0);
  let inCell = place - cell;
  let wide = volume.cells.x + 1.0;
  let strides = vec3f(4.0, 4.0 * wide, 4.0 * wide * (volume.cells.y + 1.0));
  let first = u32(volume.probesAt) + u32(dot(cell, strides));
  let record = atlasTexel(first + 3u);
  let brick = u32(record.x + 1024.0 * record.y);

  // For the eight points of the cell's brick that lie round this one: a bit for each probe that they see, and their weights.
  var near = vec4u(255u);
  var far = near;
  let step = min(floor(inCell * volume.steps), vec3f(volume.steps - 1.0));
  let inStep = inCell * volume.steps - step;
  let weights = mix(vec4f(1.0, 0.0, 1.0, 0.0), vec4f(0.0, 1.0, 0.0, 1.0), inStep.x)
    * mix(vec4f(1.0, 1.0, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 1.0), inStep.y);
  if brick > 0u {
    let steps = u32(volume.steps);
    let layer = (brick - 1u) * (steps + 1u) + u32(step.z);
    let at = u32(volume.bricksAt) + (layer * steps + u32(step.y)) * steps + u32(step.x);
    near = vec4u(atlasTexel(at));
    far = vec4u(atlasTexel(at + steps * steps));
  }

  var light = mat3x4f();
  var total = 0.0;
  for (var corner = 0u; corner < 8u; corner++) {
    let side = vec3f(vec3u(corner & 1u, (corner >> 1u) & 1u, corner >> 2u));
    let bits = vec4u(1u << corner);
    let seen = dot(weights, mix(vec4f(min(near & bits, vec4u(1u))), vec4f(min(far & bits, vec4u(1u))), inStep.z));
    let along = mix(1.0 - inCell, inCell, side);
    // If the near probes are hidden, a far one serves.
    let weight = (along.x * along.y * along.z + 1e-3) * seen;
    light += probeAt(first + u32(dot(side, strides))) * weight;
    total += weight;
  }
  if total < LEAST_WEIGHT {
    let spare = u32(record.z + 1024.0 * record.w);
    if spare > 0u { light += probeAt(u32(volume.probesAt) + 4u * (spare - 1u)) * (LEAST_WEIGHT - total); }
    total = LEAST_WEIGHT;
  }
  return light * (1.0 / total);
}

// `facing` is the surface's normal, or zero for a point in the air.
fn irradianceAt(position: vec3f, facing: vec3f) -> Irradiance {
  var found: Irradiance;
  // In steps of a brick. One off the surface, none of the points round it is behind that. It also goes toward
  // the eye, for the reason that `pastSides` gives.
  let lift = vec4f(1.02 * facing - position * (0.75 / max(length(position), 1e-3)), 0.0);
  for (var index = 0u; index < u32(probes.counts.x) && found.share < 1.0; index++) {
    let volume = probes.volumes[index];
    let toBox = volume.box.toBox;
    let inBox = vec4f(position, 1.0) * toBox;
    let share = min(shareOf(volume.box, inBox), 1.0 - found.share);
    if share > 0.0 {
      let lifted = (inBox / volume.box.half + 1.0) * 0.5 * volume.cells + lift * toBox / volume.steps;
      let light = gridLight(volume, clamp(lifted, vec3f(), volume.cells));
      let toWorld = mat4x4f(
        vec4f(1.0, 0.0, 0.0, 0.0),
        vec4f(0.0, toBox[0].xyz),
        vec4f(0.0, toBox[1].xyz),
        vec4f(0.0, toBox[2].xyz),
      );
      found.light += toWorld * light * (share * volume.intensity);
      found.share += share;
    }
  }
  return found;
}
