// Works out each particle from its birth. births.ts, looks.ts and runs.ts describe the records that it reads.

import super::super::render::colors::toLinear;
import super::super::render::guest::offsetToClip;
import super::super::render::table::{floats, texel};

@group(1) @binding(0) var runs: texture_2d<u32>;
@group(1) @binding(1) var births: texture_2d<u32>;
@group(1) @binding(2) var looks: texture_2d<u32>;
@group(1) @binding(3) var image: texture_2d<f32>;
@group(1) @binding(4) var smoothly: sampler;

const ADDITIVE = 1u;
const ALIGNED = 2u;
const SQUARE = 4u;
const NEAREST = 8u;
const LOOPS = 16u;
const RANDOM_FRAME = 32u;
const HAS_IMAGE = 64u;

struct Corner {
  // Until an entry point has projected it: in the space of the instance or the eye, with a w of 0 if it isn't alive.
  @builtin(position) clip: vec4f,
  // In the image's texels, or for a dot from -1 to 1.
  @location(0) local: vec2f,
  @location(1) @interpolate(flat) color: vec4f,
  // The frame's corners.
  @location(2) @interpolate(flat) box: vec4f,
  // The flags, and the frame's last mip level or the dot's softness.
  @location(3) @interpolate(flat) paint: vec2f,
}

var<private> instance: u32;

// The last run that starts at or before a quad, as its first texel.
fn runOf(quad: u32) -> u32 {
  var low = 0u;
  var high = texel(runs, 0u).x;
  while high - low > 1u {
    let middle = (low + high) / 2u;
    if texel(runs, 5u + middle * 6u).x <= quad { low = middle; } else { high = middle; }
  }
  return 5u + low * 6u;
}

// Four numbers in [0, 1).
fn chances(seed: u32, salts: vec4u) -> vec4f {
  var hash = (vec4u(seed) ^ salts) * 0x2c1b3c6du;
  hash = (hash ^ (hash >> vec4u(15u))) * 0x297a2d39u;
  hash = (hash ^ (hash >> vec4u(13u))) * 0x2c1b3c6du;
  return vec4f(hash >> vec4u(8u)) / 16777216.0;
}

// How far a velocity of 1, and an acceleration of 1, have carried it. The series avoids cancelling at a slight drag.
fn carried(age: f32, drag: f32) -> vec2f {
  let x = drag * age;
  if x < 0.1 { return age * vec2f(1.0 - x * (0.5 - x * (1.0 / 6.0 - x / 24.0)), age * (0.5 - x * (1.0 / 6.0 - x / 24.0))); }
  let coasted = (1.0 - exp(-min(x, 60.0))) / drag;
  return vec2f(coasted, (age - coasted) / drag);
}

// With perspective, motion along the line of sight doesn't show.
fn cornerOf(vertex: u32, hasPerspective: bool) -> Corner {
  var out: Corner;
  let run = runOf(vertex / 6u);
  let ring = texel(runs, run);
  let state = texel(runs, run + 1u);
  let birth = (ring.y + (ring.z + vertex / 6u - ring.x) % ring.w) * 2u;
  let start = texel(births, birth);
  let launch = texel(births, birth + 1u);
  let look = state.x;
  let spans = floats(looks, look);
  let drawn = chances(launch.w, vec4u(0x1b873593u, 0x3c6ef372u, 0x510e527fu, 0x6a09e667u));
  let age = f32(bitcast<i32>(state.y - start.w)) / 16384.0;
  let lived = age / mix(spans.x, spans.y, drawn.x);
  if age < 0.0 || lived >= 1.0 { return out; }

  let turns = floats(looks, look + 1u);
  let traits = floats(looks, look + 2u);
  let paint = texel(looks, look + 3u);
  let moment = lived * 64.0;
  let before = texel(looks, look + 5u + u32(moment));
  let after = texel(looks, look + 6u + u32(moment));
  let aged = mix(bitcast<vec2f>(before.yz), bitcast<vec2f>(after.yz), fract(moment));
  let more = chances(launch.w, vec4u(0x243f6a88u, 0x13198a2eu, 0u, 0u));
  let color = mix(toLinear(before.x), toLinear(after.x), fract(moment))
    * mix(toLinear(paint.z), toLinear(paint.w), more.x) * toLinear(state.w);
  let alpha = color.a * aged.x;
  out.color = vec4f(color.rgb * alpha * traits.z, select(alpha, 0.0, (paint.x & ADDITIVE) != 0u));

  let toCamera = mat3x4f(floats(runs, run + 2u), floats(runs, run + 3u), floats(runs, run + 4u));
  let pull = floats(runs, run + 5u);
  let carry = carried(age, traits.x);
  let thrown = vec4f(bitcast<vec3f>(launch.xyz), 0.0) * toCamera;
  let centre = vec4f(bitcast<vec3f>(start.xyz), 1.0) * toCamera + thrown * carry.x + pull.xyz * carry.y;

  // Two triangles, with a bit for each of the six vertices. Y runs down.
  let corner = vec2f((vec2u(50u, 44u) >> vec2u(vertex % 6u)) & vec2u(1u));
  var offset = vec2f(corner.x - 0.5, 0.5 - corner.y);
  out.local = corner * 2.0 - 1.0;
  out.paint = vec2f(f32(paint.x), traits.w);
  if paint.y > 0u {
    var index = u32(lived * f32(paint.y));
    if ((paint.x & LOOPS) != 0u) { index = u32(age * floats(looks, look + 4u).x); }
    if ((paint.x & RANDOM_FRAME) != 0u) { index = u32(more.y * f32(paint.y)); }
    let frame = look + 70u + (index % paint.y) * 3u;
    let inQuad = floats(looks, frame + 1u);
    let stored = floats(looks, frame + 2u);
    out.box = floats(looks, frame);
    out.local = mix(out.box.xy, out.box.zw, select(corner, vec2f(1.0 - corner.y, corner.x), stored.y > 0.0));
    out.paint = vec2f(f32(paint.x | HAS_IMAGE), stored.x);
    offset = mix(inQuad.xy, inQuad.zw, corner);
  }

  let size = mix(spans.z, spans.w, drawn.y) * aged.y * pull.w;
  let angle = mix(turns.x, turns.y, drawn.z) + mix(turns.z, turns.w, drawn.w) * age;
  // A GPU's sine is only good near 0.
  let turn = angle - round(angle / 6.2831853) * 6.2831853;
  offset = vec2f(cos(turn), sin(turn)) * offset.x + vec2f(-sin(turn), cos(turn)) * offset.y;
  var spoke = offset * size;
  if ((paint.x & ALIGNED) != 0u) {
    let velocity = thrown * exp(-min(traits.x * age, 60.0)) + pull.xyz * carry.x;
    var motion = velocity.xy;
    if hasPerspective { motion -= centre.xy * velocity.z / min(centre.z, -1e-6); }
    let speed = length(motion);
    let along = select(vec2f(1.0, 0.0), motion / max(speed, 1e-18), speed > 1e-18);
    spoke = along * offset.x * (size + speed * traits.y * sign(size)) + vec2f(-along.y, along.x) * spoke.y;
  }
  instance = state.z;
  out.clip = vec4f(centre.xy + spoke, centre.z, 1.0);
  return out;
}

const UNSEEN = vec4f(2.0, 2.0, 0.0, 1.0);

@vertex fn inPlane(@builtin(vertex_index) vertex: u32) -> Corner {
  var out = cornerOf(vertex, false);
  if out.clip.w > 0.0 { out.clip = offsetToClip(instance, out.clip.xy); } else { out.clip = UNSEEN; }
  return out;
}

@vertex fn inSpace(@builtin(vertex_index) vertex: u32) -> Corner {
  let projection = mat4x4f(floats(runs, 1u), floats(runs, 2u), floats(runs, 3u), floats(runs, 4u));
  var out = cornerOf(vertex, projection[3].w == 0.0);
  if out.clip.w > 0.0 { out.clip = projection * out.clip; } else { out.clip = UNSEEN; }
  return out;
}

@fragment fn color(input: Corner) -> @location(0) vec4f {
  let pixel = max(length(dpdx(input.local)), length(dpdy(input.local)));
  let flags = u32(input.paint.x);
  if ((flags & HAS_IMAGE) == 0u) {
    let square = max(abs(input.local.x), abs(input.local.y));
    let isSquare = (flags & SQUARE) != 0u;
    // A hard disc still fades over a pixel, and a hard square fills its quad.
    let edge = max(input.paint.y, select(min(pixel, 1.0), 1e-6, isSquare));
    return input.color * smoothstep(0.0, 1.0, (1.0 - select(length(input.local), square, isSquare)) / edge);
  }
  let level = clamp(floor(log2(pixel) + 0.5), 0.0, input.paint.y);
  let cell = exp2(level);
  var at = input.local;
  if ((flags & NEAREST) != 0u && level == 0.0) { at = floor(at + 0.002) + 0.5; }
  // Keeps to the texels that hold nothing but this frame.
  at = clamp(at / cell, ceil(input.box.xy / cell) + 0.5, floor(input.box.zw / cell) - 0.5) * cell;
  return input.color * textureSampleLevel(image, smoothly, at / vec2f(textureDimensions(image)), level);
}
