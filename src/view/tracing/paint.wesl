// The material where a ray has hit, as the mesh shader's `Surface`.

import super::super::shading::shade::Surface;
import super::caster::Hit;
import super::maps::{mapRow, NO_MAP, readMap, uvFor};
import super::scene::{floats, instanceMatrix, materialRow, point, TWO_SIDED, UNLIT, vertexRows, weightsOf};
import super::touch::{cornersOf, normalsOf, Touch, unit, vertexHead};

// A shading normal is leant until it faces the eye by this much.
const LEAST_FACING = 0.01;

struct Paint {
  // The colour of an unlit one is in its `emissive`.
  surface: Surface,
  transmission: f32,
  isVolume: bool,
}

// `texel` is the normal map's. Without tangents, right and up are where the map's u grows and its v falls.
fn bent(hit: Hit, touch: Touch, map: u32, texel: vec3f) -> vec3f {
  let weights = weightsOf(hit.along);
  let tangents = mat3x4f(
    unpack4x8snorm(vertexHead(hit.triangle, 0u).w),
    unpack4x8snorm(vertexHead(hit.triangle, 1u).w),
    unpack4x8snorm(vertexHead(hit.triangle, 2u).w),
  );
  var right = (tangents * weights).xyz;
  var up = cross(normalsOf(hit.triangle) * weights, right) * sign(tangents[2].w);
  if tangents[2].w == 0.0 {
    let corners = cornersOf(hit.triangle);
    let uvs = vertexRows(hit.triangle, 1u);
    let first = uvFor(map, uvs[1] - uvs[0]);
    let second = uvFor(map, uvs[2] - uvs[0]);
    let edges = mat2x3f(corners[1] - corners[0], corners[2] - corners[0]) * sign(first.x * second.y - second.x * first.y);
    right = edges * vec2f(second.y, -first.y);
    up = edges * vec2f(second.x, -first.x);
  }
  let toWorld = instanceMatrix(hit.instance, 4u);
  let scale = floats(materialRow(touch.material, 4u)).z * select(1.0, -1.0, hit.isBack);
  // A transform that turns or mirrors the map does the same to its slopes.
  let turn = floats(mapRow(map, 1u));
  let slope = (texel.xy * 2.0 - 1.0) * scale * inverseSqrt(turn.xy * turn.xy + turn.zw * turn.zw + 1e-30);
  return unit(
    touch.normal * (texel.z * 2.0 - 1.0 + 1e-6)
      + unit(vec4f(right, 0.0) * toWorld) * (turn.x * slope.x - turn.y * slope.y)
      + unit(vec4f(up, 0.0) * toWorld) * (turn.w * slope.y - turn.z * slope.x)
  );
}

fn emissionOf(material: u32, uvs: vec4f) -> vec3f {
  return point(materialRow(material, 1u)) * readMap(materialRow(material, 7u).w, uvs).rgb;
}

fn paintOf(hit: Hit, touch: Touch, toEye: vec3f, leastRoughness: f32) -> Paint {
  let material = touch.material;
  let weights = weightsOf(hit.along);
  let uvs = vertexRows(hit.triangle, 1u) * weights;
  // The colour, metallic-roughness, normal, emissive and transmission maps. A loop compiles `readMap` only once.
  var mapped: array<vec4f, 5>;
  let maps = materialRow(material, 7u);
  for (var slot = 0u; slot < 5u; slot++) {
    mapped[slot] = readMap(select(materialRow(material, 6u).w, maps[slot & 3u], slot < 4u), uvs);
  }
  var normal = touch.normal;
  if maps.z != NO_MAP { normal = bent(hit, touch, maps.z, mapped[2].xyz); }
  normal = unit(normal + toEye * max(LEAST_FACING - dot(normal, toEye), 0.0));

  let finish = floats(materialRow(material, 2u));
  let specular = floats(materialRow(material, 3u));
  let coat = floats(materialRow(material, 4u));
  let sheen = floats(materialRow(material, 5u));
  var surface: Surface;
  surface.color = floats(materialRow(material, 0u)) * (vertexRows(hit.triangle, 2u) * weights) * mapped[0];
  surface.emissive = point(materialRow(material, 1u)) * mapped[3].rgb;
  if (touch.flags & UNLIT) != 0u { surface.emissive += surface.color.rgb; }
  if hit.isBack && (touch.flags & TWO_SIDED) == 0u { surface.emissive = vec3f(); }
  surface.metallic = finish.x * mapped[1].b;
  surface.roughness = max(finish.y * mapped[1].g, leastRoughness);
  surface.ior = finish.z;
  surface.normal = normal;
  surface.geometricNormal = touch.normal;
  surface.occlusion = 1.0;
  surface.specularColor = specular.rgb;
  surface.specular = specular.a;
  surface.clearcoat = coat.x;
  surface.clearcoatRoughness = max(coat.y, leastRoughness);
  surface.clearcoatNormal = normal;
  surface.sheenColor = sheen.rgb;
  surface.sheenRoughness = sheen.a;
  return Paint(surface, saturate(finish.w * mapped[4].r), coat.w != 0.0);
}
