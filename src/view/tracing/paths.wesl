// Follows light backwards from each pixel, path for path as core/rays/path-tracer.ts does.

import super::super::shading::shade::greatest;
import super::caster::{castRay, ENDLESS, FRONTS_ONLY, rayLayers};
import super::film::{depthSums, directionAt, film, lightSums, placeAt};
import super::gather::{gather, shareOf};
import super::glow::{emitterDensity, readSky};
import super::paint::paintOf;
import super::sampler::{nextLuck, nextPair, startSample};
import super::scattering::{pickBounce, scatteringOf};
import super::scene::{ADDED, materialRow, point, SEEN, UNLIT};
import super::touch::{leaving, touchOf};

const MOST_CROSSINGS = 32u;
const ROUGHNESS_BEHIND_MATTE = 0.35;
const FAINT = 0.5;
const SURE_BOUNCES = 2u;

@group(0) @binding(3) var nextLightSums: texture_storage_2d<rgba32float, write>;
@group(0) @binding(4) var nextDepthSums: texture_storage_2d<r32uint, write>;

struct Path {
  light: vec3f,
  // Whether it met a mesh that hides the background, and where.
  isCovered: bool,
  first: vec3f,
}

fn follow(start: vec3f, way: vec3f) -> Path {
  var path = Path();
  var origin = start;
  var direction = way;
  // How much of the light at the path's end reaches its start.
  var carried = vec3f(1.0);
  var mask = SEEN | FRONTS_ONLY;
  // Of the last bounce's direction, and how far the path has come since. It is 0 where no light was sought.
  var density = 0.0;
  var travelled = 0.0;
  var bounces = 0u;
  var isMatte = false;
  for (var steps = 0u; steps - bounces < MOST_CROSSINGS; steps++) {
    let hit = castRay(origin, direction, ENDLESS, mask, nextLuck());
    if !hit.isFound {
      // Where nothing hides it, the background is drawn as it always is.
      if path.isCovered {
        let sky = readSky(direction, bounces == 0u, isMatte);
        path.light += carried * sky.light * select(1.0, shareOf(density, sky.density), density > 0.0);
      }
      break;
    }
    let touch = touchOf(hit);
    let paint = paintOf(hit, touch, -direction, select(0.0, ROUGHNESS_BEHIND_MATTE, isMatte));
    travelled += hit.distance;
    if (touch.flags & ADDED) != 0u {
      path.light += carried * paint.surface.emissive * paint.surface.color.a;
      origin = leaving(touch, direction);
      continue;
    }
    if !path.isCovered { path = Path(path.light, true, touch.position); }
    if paint.isVolume && hit.isBack { carried *= exp(-hit.distance * point(materialRow(touch.material, 6u))); }

    let isLit = (touch.flags & UNLIT) == 0u;
    let scattering = scatteringOf(paint, -direction);
    var shown = select(1.0, 1.0 - scattering.coated, isLit);
    if density > 0.0 && !hit.isBack {
      let spread = travelled * travelled / max(abs(dot(touch.faceNormal, direction)), 1e-9);
      shown *= shareOf(density, emitterDensity(touch.flags, touch.material) * spread);
    }
    path.light += carried * paint.surface.emissive * shown;
    if !isLit || all(scattering.chances == vec4f()) || bounces > film.bounces { break; }

    path.light += carried * gather(touch, scattering, isMatte);
    let choices = nextPair();
    let ior = max(paint.surface.ior, 1.0);
    let ratio = select(0.0, select(1.0 / ior, ior, hit.isBack), paint.isVolume);
    let bounce = pickBounce(scattering, choices.x, nextPair(), ratio);
    direction = bounce.direction;
    carried *= bounce.weight;
    density = bounce.density;
    travelled = 0.0;
    if !bounce.isThrough {
      // A bent normal can send light into the surface. It comes out again, as it would off the next facet.
      if dot(direction, touch.faceNormal) < 0.0 {
        direction = reflect(direction, touch.faceNormal);
        density = 0.0;
      }
      isMatte |= bounce.isMatte;
      bounces++;
    }
    if bounces > 0u || paint.isVolume { mask = SEEN; }
    direction = normalize(direction);
    origin = leaving(touch, direction);

    let chance = select(sign(greatest(carried)), min(greatest(carried) / FAINT, 1.0), bounces > SURE_BOUNCES);
    if !(choices.y < chance) { break; }
    carried /= chance;
  }
  return path;
}

@compute @workgroup_size(8, 8) fn trace(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(lightSums);
  if any(id.xy >= size) { return; }
  rayLayers = film.layers;
  var light = vec4f();
  var depth = 0.0;
  if film.taken > 0u {
    light = textureLoad(lightSums, id.xy, 0);
    depth = bitcast<f32>(textureLoad(depthSums, id.xy, 0).r);
  }
  for (var nth = film.taken; nth < film.taken + film.adding; nth++) {
    startSample(id.y * size.x + id.x, nth);
    let pixel = vec2f(id.xy) + nextPair();
    let path = follow(film.eye + placeAt(pixel, 1.0), directionAt(pixel));
    // One NaN or infinity would spoil the pixel for good.
    let isUsable = (bitcast<vec3u>(path.light) & vec3u(0x7fffffffu)) < vec3u(0x7f800000u);
    light += vec4f(select(vec3f(), path.light, isUsable), f32(path.isCovered));
    let clip = film.toClip * vec4f(path.first - film.eye, 1.0);
    if path.isCovered { depth += saturate(clip.z / clip.w); }
  }
  textureStore(nextLightSums, id.xy, light);
  textureStore(nextDepthSums, id.xy, vec4u(bitcast<u32>(depth)));
}
