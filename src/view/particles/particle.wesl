// Works out each particle from its birth. births.ts, looks.ts and runs.ts describe the records that it reads.

import super::super::render::colors::toLinear;
import super::super::render::table::{floats, texel};

@group(3) @binding(0) var runs: texture_2d<u32>;
@group(3) @binding(1) var births: texture_2d<u32>;
@group(3) @binding(2) var looks: texture_2d<u32>;
@group(3) @binding(3) var image: texture_2d<f32>;
@group(3) @binding(4) var smoothly: sampler;

const ADDITIVE = 1u;
const ALIGNED = 2u;
const SQUARE = 4u;
const NEAREST = 8u;
const LOOPS = 16u;
const RANDOM_FRAME = 32u;
const HAS_IMAGE = 64u;

const UNSEEN = vec4f(2.0, 2.0, 0.0, 1.0);

struct Particle {
  start: vec4u,
  launch: vec4u,
  drawn: vec4f,
  age: f32,
  // From 0 at its birth to 1 at its death.
  lived: f32,
}

// In the space of the instance or the eye.
struct Motion {
  centre: vec3f,
  velocity: vec3f,
}

struct Dress {
  // Premultiplied.
  color: vec4f,
  size: f32,
  // From 0 to 1, for picking a frame.
  chance: f32,
}

// A corner of a particle's picture.
struct Spot {
  // From its centre, in widths.
  offset: vec2f,
  // In the image's texels, or for a dot from -1 to 1.
  local: vec2f,
  // The frame's corners.
  box: vec4f,
  // The flags, and the frame's last mip level or the dot's softness.
  paint: vec2f,
}

// The run at hand: its first texel, and some of what it and its look hold.
var<private> run: u32;
var<private> ring: vec4u;
var<private> state: vec4u;
var<private> look: u32;
var<private> traits: vec4f;
var<private> paint: vec4u;
var<private> toCamera: mat3x4f;
var<private> pull: vec4f;

// Takes up the last run that starts at or before a quad, and gives the quad's place in it.
fn openRun(quad: u32) -> u32 {
  var low = 0u;
  var high = texel(runs, 0u).x;
  while high - low > 1u {
    let middle = (low + high) / 2u;
    if texel(runs, 8u + middle * 9u).x <= quad { low = middle; } else { high = middle; }
  }
  run = 8u + low * 9u;
  ring = texel(runs, run);
  state = texel(runs, run + 1u);
  look = state.x;
  return quad - ring.x;
}

// Apart from `openRun`, so that a particle that isn't alive needn't read it.
fn openLook() {
  traits = floats(looks, look + 2u);
  paint = texel(looks, look + 3u);
  toCamera = mat3x4f(floats(runs, run + 2u), floats(runs, run + 3u), floats(runs, run + 4u));
  pull = floats(runs, run + 5u);
}

fn projectionOfEye() -> mat4x4f {
  return mat4x4f(floats(runs, 1u), floats(runs, 2u), floats(runs, 3u), floats(runs, 4u));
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

// A record's place in its ring, by how many are older.
fn placeOf(record: u32) -> u32 {
  return (ring.z + record) % ring.w;
}

fn particleAt(place: u32) -> Particle {
  let start = texel(births, (ring.y + place) * 2u);
  let launch = texel(births, (ring.y + place) * 2u + 1u);
  let spans = floats(looks, look);
  let drawn = chances(launch.w, vec4u(0x1b873593u, 0x3c6ef372u, 0x510e527fu, 0x6a09e667u));
  let age = f32(bitcast<i32>(state.y - start.w)) / 16384.0;
  return Particle(start, launch, drawn, age, age / mix(spans.x, spans.y, drawn.x));
}

// Under gravity and drag alone.
fn coast(particle: Particle, age: f32) -> Motion {
  let carry = carried(age, traits.x);
  let thrown = vec4f(bitcast<vec3f>(particle.launch.xyz), 0.0) * toCamera;
  return Motion(
    vec4f(bitcast<vec3f>(particle.start.xyz), 1.0) * toCamera + thrown * carry.x + pull.xyz * carry.y,
    thrown * exp(-min(traits.x * age, 60.0)) + pull.xyz * carry.x,
  );
}

// `lived` must be below 1.
fn dressOf(particle: Particle) -> Dress {
  let moment = particle.lived * 64.0;
  let before = texel(looks, look + 5u + u32(moment));
  let after = texel(looks, look + 6u + u32(moment));
  let aged = mix(bitcast<vec2f>(before.yz), bitcast<vec2f>(after.yz), fract(moment));
  let more = chances(particle.launch.w, vec4u(0x243f6a88u, 0x13198a2eu, 0u, 0u));
  let color = mix(toLinear(before.x), toLinear(after.x), fract(moment))
    * mix(toLinear(paint.z), toLinear(paint.w), more.x) * toLinear(state.w);
  let alpha = color.a * aged.x;
  let spans = floats(looks, look);
  return Dress(
    vec4f(color.rgb * alpha * traits.z, select(alpha, 0.0, (paint.x & ADDITIVE) != 0u)),
    mix(spans.z, spans.w, particle.drawn.y) * aged.y * pull.w,
    more.y,
  );
}

// Two triangles, with a bit for each of the six vertices. Y runs down.
fn quadCorner(vertex: u32) -> vec2f {
  return vec2f((vec2u(50u, 44u) >> vec2u(vertex % 6u)) & vec2u(1u));
}

fn dotSpot(corner: vec2f) -> Spot {
  return Spot(vec2f(corner.x - 0.5, 0.5 - corner.y), corner * 2.0 - 1.0, vec4f(), vec2f(f32(paint.x), traits.w));
}

fn frameSpot(corner: vec2f, index: u32) -> Spot {
  let frame = look + 70u + (index % paint.y) * 3u;
  let box = floats(looks, frame);
  let inQuad = floats(looks, frame + 1u);
  let stored = floats(looks, frame + 2u);
  let local = mix(box.xy, box.zw, select(corner, vec2f(1.0 - corner.y, corner.x), stored.y > 0.0));
  return Spot(mix(inQuad.xy, inQuad.zw, corner), local, box, vec2f(f32(paint.x | HAS_IMAGE), stored.x));
}

fn spotOf(corner: vec2f, particle: Particle, dress: Dress) -> Spot {
  if paint.y == 0u { return dotSpot(corner); }
  var index = u32(particle.lived * f32(paint.y));
  if ((paint.x & LOOPS) != 0u) { index = u32(particle.age * floats(looks, look + 4u).x); }
  if ((paint.x & RANDOM_FRAME) != 0u) { index = u32(dress.chance * f32(paint.y)); }
  return frameSpot(corner, index);
}

// With perspective, motion along the line of sight doesn't show.
fn seenMotion(motion: Motion, hasPerspective: bool) -> vec2f {
  var seen = motion.velocity.xy;
  if hasPerspective { seen -= motion.centre.xy * motion.velocity.z / min(motion.centre.z, -1e-6); }
  return seen;
}

fn headingOf(seen: vec2f) -> vec2f {
  let speed = length(seen);
  return select(vec2f(1.0, 0.0), seen / max(speed, 1e-18), speed > 1e-18);
}

// From a particle's centre to a corner, once it is sized, turned and stretched.
fn spokeOf(unturned: vec2f, particle: Particle, size: f32, motion: Motion, hasPerspective: bool) -> vec2f {
  let turns = floats(looks, look + 1u);
  let angle = mix(turns.x, turns.y, particle.drawn.z) + mix(turns.z, turns.w, particle.drawn.w) * particle.age;
  // A GPU's sine is only good near 0.
  let turn = angle - round(angle / 6.2831853) * 6.2831853;
  let offset = vec2f(cos(turn), sin(turn)) * unturned.x + vec2f(-sin(turn), cos(turn)) * unturned.y;
  if ((paint.x & ALIGNED) == 0u) { return offset * size; }
  let seen = seenMotion(motion, hasPerspective);
  let along = headingOf(seen);
  return along * offset.x * (size + length(seen) * traits.y * sign(size)) + vec2f(-along.y, along.x) * offset.y * size;
}

// What multiplies a particle's colour at a `Spot`. It takes derivatives.
fn pictureAt(local: vec2f, box: vec4f, given: vec2f) -> vec4f {
  let pixel = max(length(dpdx(local)), length(dpdy(local)));
  let flags = u32(given.x);
  if ((flags & HAS_IMAGE) == 0u) {
    let square = max(abs(local.x), abs(local.y));
    let isSquare = (flags & SQUARE) != 0u;
    // A hard disc still fades over a pixel, and a hard square fills its quad.
    let edge = max(given.y, select(min(pixel, 1.0), 1e-6, isSquare));
    return vec4f(smoothstep(0.0, 1.0, (1.0 - select(length(local), square, isSquare)) / edge));
  }
  let level = clamp(floor(log2(pixel) + 0.5), 0.0, given.y);
  let cell = exp2(level);
  var at = local;
  if ((flags & NEAREST) != 0u && level == 0.0) { at = floor(at + 0.002) + 0.5; }
  // Keeps to the texels that hold nothing but this frame.
  at = clamp(at / cell, ceil(box.xy / cell) + 0.5, floor(box.zw / cell) - 0.5) * cell;
  return textureSampleLevel(image, smoothly, at / vec2f(textureDimensions(image)), level);
}
