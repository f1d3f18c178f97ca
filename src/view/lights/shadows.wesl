// How much of a light the shadow maps let through. Positions are relative to the eye.

// Whether the sun may have more than one map.
override CASCADED: bool = true;

struct Cascade {
  // Takes a position on the light's axes to texels and depth.
  scale: vec3f,
  // In metres.
  texel: f32,
  offset: vec3f,
  // Its weight is 1 up to this far before its reach.
  blend: f32,
}

struct SunShadow {
  across: vec3f,
  // Of a map, in texels.
  size: f32,
  downward: vec3f,
  // 1 in a perspective view, whose cascades go by distance.
  radial: f32,
  // The axis of an orthographic view, whose cascades go by depth.
  forward: vec3f,
  // Where each cascade ends, the furthest first.
  reaches: vec4f,
  cascades: array<Cascade, 4>,
}

struct LampShadow {
  // From the lamp to texels of the atlas and depth, before the division by w.
  matrix: mat4x4f,
  // One over the atlas's size.
  unit: vec2f,
  // A texel's size at a depth of 1 m.
  texel: f32,
}

@group(1) @binding(3) var<uniform> sunShadow: SunShadow;
@group(1) @binding(4) var<uniform> lampShadows: array<LampShadow, 96>;
@group(1) @binding(5) var sunMaps: texture_depth_2d_array;
@group(1) @binding(6) var lampMaps: texture_depth_2d;
@group(1) @binding(7) var shadowSampler: sampler_comparison;

/// Four bilinear comparisons that add up to a box three texels wide, over the bilinear result.
struct Taps {
  low: vec2f,
  high: vec2f,
  // The weight of `high` on each axis.
  share: vec2f,
}

fn tapsAt(texels: vec2f, unit: vec2f) -> Taps {
  let centre = floor(texels - 0.5) + 0.5;
  let t = texels - centre;
  // Along an axis the four texels weigh 1 − t, 1, 1 and t.
  return Taps((centre - (1.0 - t) / (2.0 - t)) * unit, (centre + 1.0 + t / (1.0 + t)) * unit, (1.0 + t) / 3.0);
}

fn weigh(taps: Taps, lit: vec4f) -> f32 {
  let rows = mix(lit.xz, lit.yw, taps.share.x);
  return mix(rows.x, rows.y, taps.share.y);
}

/// In texels, the step off a surface that keeps its own depths out from under the filter.
fn clearance(normal: vec3f, toLight: vec3f) -> vec3f {
  return normal * (1.5 * length(cross(normal, toLight))) + toLight * 0.3;
}

fn shadowDistance(position: vec3f) -> f32 {
  return length(position) * sunShadow.radial + dot(position, sunShadow.forward);
}

/// How many cascades reach a point. The last of them is the finest.
fn cascadesAt(position: vec3f) -> u32 {
  return u32(dot(step(vec4f(shadowDistance(position)), sunShadow.reaches), vec4f(1.0)));
}

fn onSunAxes(v: vec3f, toSun: vec3f) -> vec3f {
  return vec3f(dot(v, sunShadow.across), dot(v, sunShadow.downward), dot(v, toSun));
}

/// `place` and `lift` are on the sun's axes.
fn cascadeVisibility(layer: u32, place: vec3f, lift: vec3f) -> f32 {
  let cascade = sunShadow.cascades[layer];
  let at = (place + lift * cascade.texel) * cascade.scale + cascade.offset;
  let taps = tapsAt(at.xy, vec2f(1.0 / sunShadow.size));
  let depth = saturate(at.z);
  let lit = vec4f(
    textureSampleCompareLevel(sunMaps, shadowSampler, taps.low, layer, depth),
    textureSampleCompareLevel(sunMaps, shadowSampler, vec2f(taps.high.x, taps.low.y), layer, depth),
    textureSampleCompareLevel(sunMaps, shadowSampler, vec2f(taps.low.x, taps.high.y), layer, depth),
    textureSampleCompareLevel(sunMaps, shadowSampler, taps.high, layer, depth),
  );
  return weigh(taps, lit);
}

fn sunVisibility(position: vec3f, normal: vec3f, toSun: vec3f) -> f32 {
  let count = cascadesAt(position);
  if (count == 0u) {
    return 1.0;
  }
  var layer = 0u;
  if (CASCADED) {
    layer = count - 1u;
  }
  let place = onSunAxes(position, toSun);
  let lift = onSunAxes(clearance(normal, toSun), toSun);
  // Near its end a cascade gives way to the next, and the widest to no shadow. As a loop of one or two
  // turns, this left dotted seams on SwiftShader.
  let weight = saturate((sunShadow.reaches[layer] - shadowDistance(position)) / sunShadow.cascades[layer].blend);
  var beyond = 1.0;
  if (CASCADED && weight < 1.0 && layer > 0u) {
    beyond = cascadeVisibility(layer - 1u, place, lift);
  }
  return mix(beyond, cascadeVisibility(layer, place, lift), weight);
}

/// `shadow` is as a `Lamp` has it, and `offset` runs from the lamp.
fn lampVisibility(shadow: f32, offset: vec3f, normal: vec3f, toLamp: vec3f) -> f32 {
  var index = u32(abs(shadow)) - 1u;
  if (shadow < 0.0) {
    let size = abs(offset);
    let upright = select(4u + u32(offset.z < 0.0), 2u + u32(offset.y < 0.0), size.y > size.z);
    index += select(upright, u32(offset.x < 0.0), size.x > max(size.y, size.z));
  }
  let map = lampShadows[index];
  let projected = map.matrix * vec4f(offset, 1.0);
  // Off the map's axis, even a surface that faces the lamp slopes in depth, and needs a texel more.
  let lifted = projected + map.matrix * vec4f((clearance(normal, toLamp) + toLamp) * (map.texel * projected.w), 0.0);
  let at = lifted.xyz / lifted.w;
  let taps = tapsAt(at.xy, map.unit);
  let depth = saturate(at.z);
  let lit = vec4f(
    textureSampleCompareLevel(lampMaps, shadowSampler, taps.low, depth),
    textureSampleCompareLevel(lampMaps, shadowSampler, vec2f(taps.high.x, taps.low.y), depth),
    textureSampleCompareLevel(lampMaps, shadowSampler, vec2f(taps.low.x, taps.high.y), depth),
    textureSampleCompareLevel(lampMaps, shadowSampler, taps.high, depth),
  );
  return weigh(taps, lit);
}
