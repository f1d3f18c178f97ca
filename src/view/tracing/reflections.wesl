// Traces what each glossy pixel reflects, for view/reflections to blur and mix in.

import super::super::effects::prepass::unpackNormal;
import super::super::effects::screen::{Shaded, shaded};
import super::super::lens::blocks::shareOf;
import super::super::lens::lens::pixelOfTexel;
import super::super::lights::lights::Incident;
import super::super::reflections::roughness::scatterFor;
import super::super::shading::ambient::reflectedLight;
import super::super::shading::microfacets::PI;
import super::super::shading::shade::{greatest, Layers, layersOf, underLight, underSurroundings};
import super::super::shading::surroundings::BRIGHTEST;
import super::caster::{ANY_HIT, castRay, ENDLESS, IF_HALF_OPAQUE, UNLESS_CLEAR};
import super::facets::pickFacet;
import super::lamps::{beamOf, shortOf};
import super::locate::{locate, viewer};
import super::paint::paintOf;
import super::scene::{ADDED, BLENDED, CASTS_SHADOWS, RECEIVES_SHADOWS, SEEN, tables, UNLIT};
import super::touch::{leaving, Touch, touchOf};

// A ray goes straight on through so many surfaces that are clear or blended.
const MOST_LAYERS = 4;
// No probe reaches this far from the eye.
const OUTSIDE = vec3f(1e9);
// A rough surface has too few rays to find small bright things without sparkling, so they are dimmed to this.
const BRIGHTEST_SCATTERED = 12.0;
// The outermost rays of the lobe would each leave a ghost.
const LOBE_SHARE = 0.85;

// Alpha is 0 where nothing was traced.
@group(0) @binding(3) var found: texture_storage_2d<rgba16float, write>;
@group(0) @binding(4) var normals: texture_2d<f32>;

fn underLamps(touch: Touch, layers: Layers, toEye: vec3f) -> vec3f {
  var sum = vec3f();
  for (var light = 0u; light < tables.lightCount; light++) {
    let beam = beamOf(light, touch.position, vec2f(0.5));
    if !(dot(beam.direction, layers.base.normal) * greatest(beam.illuminance) > 0.0) { continue; }
    if beam.castsShadows && (touch.flags & RECEIVES_SHADOWS) != 0u {
      let origin = leaving(touch, touch.faceNormal) + touch.bulge;
      let far = shortOf(beam.distance, touch.gap);
      if castRay(origin, beam.direction, far, CASTS_SHADOWS | ANY_HIT, IF_HALF_OPAQUE).isFound { continue; }
    }
    sum += underLight(layers, toEye, Incident(beam.direction, beam.illuminance));
  }
  return sum / PI;
}

// What a ray meets is lit as the mesh shader would light it, by probes too.
fn lightAlong(start: vec3f, direction: vec3f, sky: vec3f, leastRoughness: f32) -> vec3f {
  var origin = start;
  var light = vec3f();
  var carried = vec3f(1.0);
  for (var nth = 0; nth < MOST_LAYERS && greatest(carried) > 0.0; nth++) {
    let hit = castRay(origin, direction, ENDLESS, SEEN, UNLESS_CLEAR);
    if !hit.isFound { return light + carried * sky; }
    let touch = touchOf(hit);
    let paint = paintOf(hit, touch, -direction, leastRoughness);
    var own = paint.surface.emissive;
    var clear = vec3f(f32((touch.flags & ADDED) != 0u));
    if (touch.flags & UNLIT) == 0u {
      var layers = layersOf(paint.surface, -direction, 0.0);
      clear += layers.diffuse * paint.transmission;
      layers.diffuse *= 1.0 - paint.transmission;
      shaded = Shaded(touch.position - viewer.eye.xyz, touch.normal, vec2f());
      own = underSurroundings(paint.surface, layers, -direction) + underLamps(touch, layers, -direction);
    }
    let alpha = select(1.0, paint.surface.color.a, (touch.flags & (BLENDED | ADDED)) != 0u);
    light += carried * own * alpha;
    carried *= mix(vec3f(1.0), clear, alpha);
    origin = leaving(touch, direction);
  }
  return light;
}

fn reflectionAt(texel: vec2f) -> vec4f {
  let pixel = pixelOfTexel(texel);
  let finish = textureLoad(normals, vec2i(pixel), 0);
  let roughness = finish.a;
  if !(roughness < viewer.settings.x) { return vec4f(); }
  let located = locate(pixel);
  if !located.isFound { return vec4f(); }
  let touch = located.touch;
  let normal = unpackNormal(finish);
  shaded = Shaded(OUTSIDE, touch.normal, pixel);
  let sky = reflectedLight(normal, located.toEye, roughness);

  let scatter = scatterFor(roughness);
  let facet = pickFacet(normal, located.toEye, roughness * sqrt(scatter), shareOf(texel).yx * vec2f(LOBE_SHARE, 1.0));
  var direction = reflect(-located.toEye, facet);
  if dot(direction, touch.faceNormal) < 0.0 { direction = reflect(direction, touch.faceNormal); }
  // A highlight that falls between rays would sparkle, so what they meet is made rough enough to spread it.
  let light = lightAlong(leaving(touch, direction) + touch.bulge, direction, sky, mix(0.2, 0.6, scatter));
  let dimming = min(max(BRIGHTEST_SCATTERED, greatest(sky)) / max(greatest(light), 1e-9), 1.0);
  return vec4f(clamp(light * mix(1.0, dimming, scatter), vec3f(), vec3f(BRIGHTEST)), 1.0);
}

@compute @workgroup_size(8, 8) fn trace(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < textureDimensions(found)) { textureStore(found, id.xy, reflectionAt(vec2f(id.xy) + 0.5)); }
}
