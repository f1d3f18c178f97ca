// Steps particles whose motion has no closed form. simulator.ts describes the records that it reads.

import super::super::render::table::{floats, texel};
import super::states::{ENDED, STEP, ageOfPoint};

@group(0) @binding(0) var jobs: texture_2d<u32>;
@group(0) @binding(1) var births: texture_2d<u32>;
@group(0) @binding(2) var oldPlaces: texture_2d<u32>;
@group(0) @binding(3) var oldPaces: texture_2d<u32>;

const JOB_TEXELS = 4u;
const PLANE = 0.0;
const SPHERE = 1.0;
const FIXED = 1u;
const KILLS = 2u;

struct State {
  @location(0) place: vec4u,
  @location(1) pace: vec4u,
}

// From the emitter at the particle's birth, in units that its scale multiplies.
var<private> position: vec3f;
var<private> velocity: vec3f;
// That emitter's place in the world, and its scale.
var<private> emitter: vec4f;
// 0 in the plane.
var<private> depth: f32;

// Like a sine with a period of 1, and the same on every GPU.
fn wave(turns: vec3f) -> vec3f {
  let ramp = 2.0 * abs(2.0 * fract(turns) - 1.0) - 1.0;
  return ramp * (1.5 - 0.5 * ramp * ramp);
}

// Three waves, each of which pushes across its own direction. Such a flow neither gathers particles nor thins them.
fn eddies(point: vec3f, phases: vec3f, a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  let heights = wave(vec3f(dot(a, point), dot(b, point), dot(c, point)) + phases);
  if depth == 0.0 { return mat3x3f(turned(a), turned(b), turned(c)) * heights; }
  return mat3x3f(normalize(cross(a, b + c)), normalize(cross(b, c - a)), normalize(cross(c, a + b))) * heights;
}

fn turned(direction: vec3f) -> vec3f {
  return normalize(vec3f(-direction.y, direction.x, 0.0));
}

fn turbulence(point: vec3f, time: f32) -> vec3f {
  let broad = eddies(
    point, time * vec3f(0.71, -0.93, 0.53), vec3f(0.47, 0.12, 0.21), vec3f(-0.17, 0.43, 0.31), vec3f(0.29, 0.37, -0.41));
  let fine = eddies(
    point, time * vec3f(-1.31, 1.13, 1.73), vec3f(-0.91, 0.53, -0.23), vec3f(0.19, 1.07, 0.59), vec3f(0.83, 0.41, -0.97));
  return 0.7 * broad + 0.45 * fine;
}

// The way from an attractor or a collider to a point, and the length of the point's unit there.
fn offsetFrom(at: vec3f, flags: u32, point: vec3f) -> vec4f {
  var offset = vec4f(point - at, 1.0);
  if ((flags & FIXED) != 0u) { offset = vec4f(point * emitter.w + (emitter.xyz - at), emitter.w); }
  offset.z *= depth;
  return offset;
}

fn attraction(record: u32) -> vec3f {
  let first = floats(jobs, record);
  let second = floats(jobs, record + 1u);
  let offset = offsetFrom(first.xyz, u32(first.w), position).xyz;
  let axis = floats(jobs, record + 2u).xyz;
  let distance = max(length(offset), 1e-6);
  let tangent = cross(axis, offset);
  let push = tangent * (second.y / max(length(tangent), 1e-6)) - offset * (second.x / distance);
  return push * saturate(1.0 - distance * second.z);
}

// The way out of a collider, and how far outside it a point is.
fn contactAt(record: u32, point: vec3f) -> vec4f {
  let first = floats(jobs, record);
  let form = floats(jobs, record + 1u);
  let offset = offsetFrom(first.xyz, u32(first.w), point);
  var contact = vec4f(form.xyz, dot(offset.xyz, form.xyz));
  if form.w == SPHERE {
    contact = vec4f(offset.xyz / max(length(offset.xyz), 1e-9), length(offset.xyz) - form.x);
  } else if form.w != PLANE {
    let beyond = abs(offset.xyz) - form.xyz - vec3f(0.0, 0.0, 1e9 * (1.0 - depth));
    let most = max(beyond.x, max(beyond.y, beyond.z));
    contact = vec4f(normalize(step(vec3f(most), beyond) * (step(vec3f(), offset.xyz) * 2.0 - 1.0)), most);
  }
  return vec4f(contact.xyz, contact.w / offset.w);
}

// A particle that would enter it in this step leaves from its surface instead. Returns whether that ends it.
fn collide(record: u32) -> bool {
  let ahead = contactAt(record, position + velocity * STEP);
  if ahead.w >= 0.0 { return false; }
  let contact = contactAt(record, position);
  let impact = -dot(velocity, contact.xyz);
  // One that was born inside goes free.
  if impact <= 0.0 || contact.w < -impact * STEP - 1e-3 { return false; }
  let surface = floats(jobs, record + 2u);
  position -= contact.xyz * contact.w;
  let sliding = velocity + contact.xyz * impact;
  let grip = surface.y * impact * (1.0 + surface.x);
  velocity = sliding * saturate(1.0 - grip / max(length(sliding), 1e-9)) + contact.xyz * impact * surface.x;
  return (u32(floats(jobs, record).w) & KILLS) != 0u;
}

// The last job that starts at or before a state, as its first texel.
fn jobOf(slot: u32) -> u32 {
  var low = 0u;
  var high = texel(jobs, 0u).x;
  while high - low > 1u {
    let middle = (low + high) / 2u;
    if texel(jobs, 1u + middle * JOB_TEXELS).x <= slot { low = middle; } else { high = middle; }
  }
  return 1u + low * JOB_TEXELS;
}

fn stirred(hash: u32, words: vec4u) -> u32 {
  var mixed = hash;
  for (var i = 0; i < 4; i++) {
    mixed = (mixed ^ words[i]) * 0x2c1b3c6du;
    mixed ^= mixed >> 15u;
  }
  return mixed;
}

// The state is a function of the birth and the number of steps. The old one only saves taking those steps again, and
// is used only if its stamp shows that it is this particle's, and it isn't ahead.
fn simulate(slot: u32) -> State {
  let job = jobOf(slot);
  let head = texel(jobs, job);
  let ring = texel(jobs, job + 1u);
  let more = texel(jobs, job + 2u);
  let anchor = floats(jobs, job + 3u);
  let place = (slot - head.x) / (head.y + 1u) * 2u;
  if slot < head.x || place >= ring.z || (place + ring.z - ring.y) % ring.z >= ring.w { return State(); }

  let birth = (ring.x + place) * 2u;
  let start = texel(births, birth);
  let launch = texel(births, birth + 1u);
  let origin = floats(births, birth + 2u).xyz;
  let forces = more.x;
  let field = floats(jobs, forces);
  let spin = floats(jobs, forces + 1u);
  let kinds = floats(jobs, forces + 2u);
  let wholeAge = f32(bitcast<i32>(head.z - start.w)) / 16384.0;
  let age = ageOfPoint(wholeAge, (slot - head.x) % (head.y + 1u), head.y, kinds.z);
  let wanted = u32(ceil(min(age, kinds.w) / STEP));
  let stamp = stirred(stirred(head.w, start), launch) | 1u;
  emitter = vec4f(anchor.xyz + origin, abs(floats(births, birth + 3u).w));
  depth = anchor.w;

  let oldPlace = texel(oldPlaces, slot);
  let oldPace = texel(oldPaces, slot);
  var steps = 0u;
  position = (bitcast<vec3f>(start.xyz) - origin) / emitter.w;
  velocity = bitcast<vec3f>(launch.xyz) / emitter.w;
  if oldPace.w == stamp && (oldPlace.w & ~ENDED) <= wanted {
    steps = oldPlace.w;
    position = bitcast<vec3f>(oldPlace.xyz);
    velocity = bitcast<vec3f>(oldPace.xyz);
  }

  // The low bits are dropped, so that a float holds the rest exactly for over an hour, when it goes round.
  let bornAt = f32(((start.w + more.y) >> 2u) & 0xffffffu) / 4096.0;
  let colliders = forces + 3u + u32(kinds.x) * 3u;
  while steps < wanted {
    var pull = field.xyz;
    if spin.x > 0.0 { pull += spin.x * turbulence(position * spin.y, (bornAt + f32(steps) * STEP) * spin.z); }
    for (var record = forces + 3u; record < colliders; record += 3u) { pull += attraction(record); }
    pull.z *= depth;
    velocity = velocity * field.w + pull * spin.w;
    steps++;
    for (var i = 0u; i < u32(kinds.y); i++) {
      if collide(colliders + i * 3u) { steps |= ENDED; }
    }
    if steps < ENDED { position += velocity * STEP; }
  }
  return State(vec4u(bitcast<vec3u>(position), steps), vec4u(bitcast<vec3u>(velocity), stamp));
}
