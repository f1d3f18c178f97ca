// The light that reaches a path's surface straight from lamps, from meshes that glow and from the sky.

import super::caster::{ANY_HIT, castRay, ENDLESS};
import super::glow::{emitterDensity, glow, pickEmitter, pickSky, readSky};
import super::lamps::{Beam, beamOf, shortOf};
import super::paint::emissionOf;
import super::sampler::{nextLuck, nextPair};
import super::scattering::{mean, scatter, Scattering};
import super::scene::{CASTS_SHADOWS, RECEIVES_SHADOWS, SEEN, tables, vertexRows, weightsOf};
import super::touch::{leaving, Touch, touchOf};

// About how many of the lamps that reach a point get a shadow ray.
const SHADOW_RAYS = 3u;

// Veach's power heuristic: how much of a light counts, where it can be found in two ways.
fn shareOf(density: f32, other: f32) -> f32 {
  let ratio = min(other / density, 1e15);
  return 1.0 / (1.0 + ratio * ratio);
}

fn worthOf(beam: Beam, normal: vec3f) -> f32 {
  return max(dot(normal, beam.direction), 0.0) * mean(beam.illuminance);
}

// One loop takes the lamps, then an emitter, then the sky, so that they share one copy of `castRay`.
fn gather(touch: Touch, scattering: Scattering, isMatte: bool) -> vec3f {
  let normal = scattering.layers.base.normal;
  let lamps = tables.lightCount;
  var spot = vec2f();
  var total = 0.0;
  var reaching = 0u;
  if lamps > 0u { spot = nextPair(); }
  for (var light = 0u; light < lamps; light++) {
    let worth = worthOf(beamOf(light, touch.position, spot), normal);
    total += worth;
    reaching += u32(worth > 0.0);
  }
  var owed = spot.x;
  if reaching > SHADOW_RAYS { owed = nextPair().x; }

  var sum = vec3f();
  for (var nth = 0u; nth < lamps + 2u; nth++) {
    let isLamp = nth < lamps;
    var origin = leaving(touch, touch.faceNormal);
    var beam = Beam(vec3f(), ENDLESS, vec3f(), true);
    var density = 0.0;
    if isLamp {
      beam = beamOf(nth, touch.position, spot);
      let worth = worthOf(beam, normal);
      if !(worth > 0.0) { continue; }
      let chance = select(1.0, min(f32(SHADOW_RAYS) * worth / total, 1.0), reaching > SHADOW_RAYS);
      owed += chance;
      if owed < 1.0 { continue; }
      owed -= 1.0;
      beam.illuminance /= chance;
      beam.castsShadows &= (touch.flags & RECEIVES_SHADOWS) != 0u;
      origin += touch.bulge;
    } else if nth == lamps {
      if glow.emitterCount == 0.0 { continue; }
      let picked = pickEmitter(nextPair());
      let emitter = touchOf(picked);
      beam.distance = distance(emitter.position, origin);
      beam.direction = (emitter.position - origin) / beam.distance;
      beam.illuminance = emissionOf(emitter.material, vertexRows(picked.triangle, 1u) * weightsOf(picked.along));
      let facing = -dot(emitter.faceNormal, beam.direction);
      if !(facing > 0.0) { continue; }
      density = emitterDensity(emitter.flags, emitter.material) * beam.distance * beam.distance / facing;
    } else {
      if glow.skyCount == 0.0 { continue; }
      beam.direction = pickSky(nextPair());
    }

    let found = scatter(scattering, beam.direction);
    if !isLamp && !(found.density > 0.0 && dot(beam.direction, touch.faceNormal) > 0.0) { continue; }
    if beam.castsShadows {
      let mask = select(SEEN, CASTS_SHADOWS, isLamp) | ANY_HIT;
      if castRay(origin, beam.direction, shortOf(beam.distance, touch.gap), mask, nextLuck()).isFound { continue; }
    }
    if nth > lamps {
      let sky = readSky(beam.direction, false, isMatte || found.isMostlyMatte);
      beam.illuminance = sky.light;
      density = sky.density;
    }
    var weight = f32(isLamp);
    if density > 0.0 { weight = shareOf(density, found.density) / density; }
    sum += beam.illuminance * found.value * weight;
  }
  return sum;
}
