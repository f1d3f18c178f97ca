// The corners of every kind of particle: simulated or not, with a trail, or as a point of a ribbon.

import super::super::render::table::{floats, texel};
import super::particle::{
  Motion, Particle, UNSEEN, births, coast, dotSpot, dressOf, frameSpot, headingOf, look, looks, openLook, openRun,
  paint, particleAt, placeOf, projectionOfEye, pull, quadCorner, ring, run, runs, seenMotion, spokeOf, spotOf, toCamera,
};
import super::states::{ENDED, STEP, ageOfPoint};

@group(3) @binding(5) var places: texture_2d<u32>;
@group(3) @binding(6) var paces: texture_2d<u32>;

const SIMULATED = 128u;
const RIBBON = 256u;
const BLADE = 512u;

struct Shaped {
  @builtin(position) clip: vec4f,
  @location(0) local: vec2f,
  @location(1) color: vec4f,
  // In the space of the instance or the eye. W is the distance that it fades over by depth.
  @location(2) point: vec4f,
  // From its middle to its rim, with a length of 1 there.
  @location(3) bulge: vec2f,
  @location(4) @interpolate(flat) box: vec4f,
  @location(5) @interpolate(flat) paint: vec2f,
}

// One end of a ribbon's segment.
struct Knot {
  particle: Particle,
  centre: vec3f,
  // The emitter's Y axis, at a scale of 1.
  axis: vec3f,
  // Nothing joins it to the one before.
  isFirst: bool,
}

// The run's first state, its births, its trail's segments, and whether its ribbon hangs from the emitter.
var<private> counts: vec4u;
var<private> isShown: bool;
var<private> hasEnded: bool;

fn motionOf(particle: Particle, place: u32, point: u32) -> Motion {
  let age = ageOfPoint(particle.age, point, counts.z, floats(looks, look + 4u).y);
  if ((paint.x & SIMULATED) == 0u) { return coast(particle, age); }
  let slot = counts.x + place / 2u * (counts.z + 1u) + point;
  let at = texel(places, slot);
  let velocity = floats(paces, slot).xyz;
  let origin = floats(births, (ring.y + place) * 2u + 2u).xyz;
  let scale = abs(floats(births, (ring.y + place) * 2u + 3u).w);
  hasEnded = (at.w & ENDED) != 0u;
  // The state is that of the end of the step in which the age lies.
  let early = select(f32(at.w) * STEP - age, 0.0, hasEnded);
  let position = origin + (bitcast<vec3f>(at.xyz) - velocity * early) * scale;
  return Motion(vec4f(position, 1.0) * toCamera, vec4f(velocity * scale, 0.0) * toCamera);
}

fn across(heading: vec2f) -> vec2f {
  return vec2f(-heading.y, heading.x);
}

fn quadOrTrail(quad: u32, corner: vec2f, hasPerspective: bool) -> Shaped {
  var out: Shaped;
  let place = placeOf(quad / (counts.z + 1u) * select(1u, 2u, (paint.x & SIMULATED) != 0u));
  let particle = particleAt(place);
  if particle.age < 0.0 || particle.lived >= 1.0 { return out; }
  // Its segments come first, from the far end, and the particle is drawn over them.
  let segment = counts.z - quad % (counts.z + 1u);
  let point = segment - select(0u, u32(corner.x), segment > 0u);
  let motion = motionOf(particle, place, point);
  let dress = dressOf(particle);
  var spot = dotSpot(vec2f(0.5, corner.y));
  var spoke: vec2f;
  out.color = dress.color;
  if segment == 0u {
    spot = spotOf(corner, particle, dress);
    spoke = spokeOf(spot.offset, particle, dress.size, motion, hasPerspective);
    out.bulge = headingOf(spoke) * 1.4142;
  } else {
    let left = 1.0 - f32(point) / f32(counts.z);
    // A point that is at rest, as one may be at its birth, goes by the particle's own heading.
    let seen = seenMotion(motion, hasPerspective) + 1e-3 * seenMotion(motionOf(particle, place, 0u), hasPerspective);
    out.bulge = across(headingOf(seen)) * spot.offset.y * 2.0;
    spoke = out.bulge * 0.5 * dress.size * floats(looks, look + 4u).z * mix(0.3, 1.0, left);
    out.color *= left;
  }
  isShown = segment > 0u || !hasEnded;
  out.local = spot.local;
  out.point = vec4f(motion.centre + vec3f(spoke, 0.0), 0.0);
  out.box = spot.box;
  out.paint = spot.paint;
  return out;
}

// Past the last birth that has happened, it is the emitter, or failing that the last birth again.
fn knotAt(nth: u32) -> Knot {
  let place = placeOf(min(nth, counts.y - 1u) * 2u);
  let emitter = floats(births, (ring.y + place) * 2u + 3u);
  var knot = Knot(particleAt(place), vec3f(), emitter.xyz, nth == 0u || (nth < counts.y && emitter.w < 0.0));
  if knot.particle.age < 0.0 || (nth >= counts.y && counts.w != 0u) {
    knot.centre = vec4f(floats(runs, run + 7u).xyz, 1.0) * toCamera;
    knot.axis = floats(runs, run + 8u).xyz;
    knot.particle.lived = 0.0;
  } else {
    knot.centre = motionOf(knot.particle, place, 0u).centre;
  }
  knot.axis = vec4f(knot.axis, 0.0) * toCamera / max(pull.w, 1e-9);
  return knot;
}

// A segment joins a birth to the next. Each end takes its width from its neighbours, so that segments meet.
fn ribbon(nth: u32, corner: vec2f, hasPerspective: bool) -> Shaped {
  var out: Shaped;
  let older = knotAt(nth);
  let newer = knotAt(nth + 1u);
  if older.particle.age < 0.0 || newer.particle.lived >= 1.0 || newer.isFirst { return out; }
  var knot = older;
  var chord = newer.centre - older.centre;
  if corner.x > 0.0 {
    knot = newer;
    let next = knotAt(nth + 2u);
    if !next.isFirst { chord = next.centre - older.centre; }
  } else if !older.isFirst {
    chord = newer.centre - knotAt(nth - 1u).centre;
  }
  knot.particle.lived = min(knot.particle.lived, 0.9999);
  let dress = dressOf(knot.particle);
  var spot = dotSpot(vec2f(0.5, corner.y));
  // An image lies along the whole ribbon, with its right side at the emitter.
  if paint.y > 0u { spot = frameSpot(vec2f(1.0 - knot.particle.lived, corner.y), 0u); }
  var side = vec3f(across(headingOf(seenMotion(Motion(knot.centre, chord), hasPerspective))), 0.0);
  if ((paint.x & BLADE) != 0u) { side = knot.axis; }
  isShown = true;
  out.color = dress.color;
  out.local = spot.local;
  out.point = vec4f(knot.centre + side * (0.5 - corner.y) * dress.size, 0.0);
  out.bulge = side.xy * (1.0 - 2.0 * corner.y);
  out.box = spot.box;
  out.paint = spot.paint;
  return out;
}

// It leaves `clip` to the caller, and sets `isShown`.
fn shapedCorner(vertex: u32, hasPerspective: bool) -> Shaped {
  let quad = openRun(vertex / 6u);
  openLook();
  counts = texel(runs, run + 6u);
  if ((paint.x & RIBBON) != 0u) { return ribbon(quad, quadCorner(vertex), hasPerspective); }
  return quadOrTrail(quad, quadCorner(vertex), hasPerspective);
}

fn cornerInSpace(vertex: u32) -> Shaped {
  let projection = projectionOfEye();
  var out = shapedCorner(vertex, projection[3].w == 0.0);
  out.clip = select(UNSEEN, projection * vec4f(out.point.xyz, 1.0), isShown);
  out.point.w = floats(looks, look + 4u).w * pull.w;
  return out;
}
