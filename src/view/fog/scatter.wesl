// Finds the light that the air in each cell sends toward the eye.

import super::grid::{Grid, cellAt, distanceAt};
import super::medium::{Ray, Volume, thicknessAlong};
import super::super::lights::lights::{incident, lamps, lighting, lightsAt, nextLight, sunlight};
import super::super::lights::panels::breadthOf;
import super::super::post::screen::{Spot, coverCorner};
import super::super::shading::ambient::{diffuseLight, sunTint};
import super::super::shading::microfacets::PI;
import super::super::shading::surroundings::BRIGHTEST;

struct Air {
  fromClip: mat4x4f,
  count: f32,
  // How many places in a cell ask for the lights.
  samples: f32,
  volumes: array<Volume, 16>,
}

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<uniform> air: Air;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn rayThrough(cell: vec2f) -> Ray {
  let near = air.fromClip * vec4f((cell / grid.cells - 0.5) * vec2f(2.0, -2.0), 1.0, 1.0);
  let point = near.xyz / near.w;
  if grid.radial > 0.0 { return Ray(vec3f(), normalize(point)); }
  return Ray(point - grid.forward * dot(point, grid.forward), grid.forward);
}

// Henyey and Greenstein's, for the cosine between the ray and the way to the light.
fn phase(cosine: f32, anisotropy: f32) -> f32 {
  let spread = 1.0 + anisotropy * (anisotropy - 2.0 * cosine);
  return (1.0 - anisotropy * anisotropy) / (4.0 * PI * spread * sqrt(spread));
}

// `spacing` is how far apart such places are along the ray.
fn directLight(position: vec3f, direction: vec3f, anisotropy: f32, spacing: f32) -> vec3f {
  var light = sunlight(position, vec3f(), true).radiance * sunTint() * phase(dot(direction, lighting.toSun), anisotropy);
  var list = lightsAt(position);
  while nextLight(&list) {
    let arriving = incident(list, position, vec3f(), true);
    let lamp = lamps[list.index];
    // A lamp is spread over the spacing and its own size, or it would flash whenever a sample came close to it.
    let offset = lamp.position - position;
    let squared = dot(offset, offset);
    let softening = select(squared / (squared + spacing * spacing + breadthOf(list)), 1.0, lamp.falloff < 0.0);
    light += arriving.radiance * (softening * phase(dot(direction, arriving.direction), anisotropy));
  }
  return light;
}

// It gives the colour of the air as if it were opaque, and the root of its opacity, so that 8 bits can hold both.
@fragment fn scatter(spot: Spot) -> @location(0) vec4f {
  let cell = cellAt(grid, spot.pixel.xy);
  // `sumRows` takes the mean of each cell and those before it, which this makes up for.
  let middle = cell.xy + 0.5;
  let ray = rayThrough(middle);
  let stretch = vec2f(distanceAt(grid, cell.z), distanceAt(grid, cell.z + 1.0));
  // Each of the others is weighted by thickness.
  var thickness = 0.0;
  var color = vec3f();
  var ambient = vec3f();
  var emissive = vec3f();
  var anisotropy = 0.0;
  for (var nth = 0u; nth < u32(air.count); nth++) {
    let volume = air.volumes[nth];
    let own = thicknessAlong(volume, ray, stretch);
    thickness += own;
    color += volume.color * own;
    ambient += volume.color * (volume.ambient * own);
    emissive += volume.emissive * own;
    anisotropy += volume.anisotropy * own;
  }
  if thickness < 1e-7 { return vec4f(); }
  anisotropy /= thickness;

  var direct = vec3f();
  let spacing = (stretch.y - stretch.x) / air.samples;
  // Each of four neighbours samples at other distances, so their mean has four times as many.
  let odd = vec2u(cell.xy) & vec2u(1u);
  let stagger = (f32(((odd.x ^ odd.y) << 1u) | odd.y) + 0.5) / 4.0;
  for (var nth = 0.0; nth < air.samples; nth += 1.0) {
    // The samples of one ray, through all its slices, cover its column and row.
    let aside = fract((cell.z * air.samples + nth) * vec2f(0.7548777, 0.5698403) + 0.5) - 0.5;
    let path = rayThrough(middle + aside);
    let position = path.origin + path.direction * (stretch.x + (nth + stagger) * spacing);
    direct += directLight(position, path.direction, anisotropy, spacing);
  }
  let around = mix(diffuseLight(-ray.direction), diffuseLight(ray.direction), 0.5 + 0.5 * anisotropy);
  let light = (color * direct / air.samples + ambient * around + emissive) / thickness;
  return vec4f(min(light, vec3f(BRIGHTEST)), sqrt(1.0 - exp(-thickness)));
}
