// Where a ray has hit, as core/rays/surface.ts has it. Vectors are in the world, and normals face the ray's side.

import super::caster::Hit;
import super::scene::{instanceMatrix, instanceRow, point, triangles, vertices, weightsOf};

// Corners whose normals are within about 25° of their face's are taken for those of a curved surface.
const ROUND_ENOUGH = 0.9;

struct Touch {
  position: vec3f,
  faceNormal: vec3f,
  // As the vertices have it.
  normal: vec3f,
  // How far above the triangle its normals put the smooth surface. Shadow rays from there don't show the facets.
  bulge: vec3f,
  // Wider than the rounding of a ray's test against this triangle.
  gap: f32,
  flags: u32,
  material: u32,
}

// In the mesh's space.
fn cornersOf(triangle: u32) -> mat3x3f {
  return mat3x3f(point(triangles[triangle * 3u]), point(triangles[triangle * 3u + 1u]), point(triangles[triangle * 3u + 2u]));
}

// Each has its tangent in its last word.
fn vertexHead(triangle: u32, corner: u32) -> vec4u {
  return vertices[triangles[triangle * 3u + corner].w * 3u];
}

fn normalsOf(triangle: u32) -> mat3x3f {
  return mat3x3f(point(vertexHead(triangle, 0u)), point(vertexHead(triangle, 1u)), point(vertexHead(triangle, 2u)));
}

// Zero stays zero.
fn unit(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

fn touchOf(hit: Hit) -> Touch {
  let toMesh = instanceMatrix(hit.instance, 0u);
  let toWorld = instanceMatrix(hit.instance, 4u);
  let weights = weightsOf(hit.along);
  let corners = cornersOf(hit.triangle);
  let normals = normalsOf(hit.triangle);
  let first = corners[1] - corners[0];
  let second = corners[2] - corners[0];
  let own = corners[0] + first * hit.along.x + second * hit.along.y;
  let position = vec4f(own, 1.0) * toWorld;
  let face = unit(cross(first, second));
  let side = select(1.0, -1.0, hit.isBack);
  let faceNormal = unit((toMesh * face).xyz) * side;
  let normal = unit((toMesh * (normals * weights)).xyz) * side;

  let heights = vec3f(dot(corners[0] - own, normals[0]), dot(corners[1] - own, normals[1]), dot(corners[2] - own, normals[2]));
  let lift = normals * (max(heights * side, vec3f()) * side * weights);
  let isRound = all(face * normals >= vec3f(ROUND_ENOUGH));
  let span = abs(vec4f(first, 0.0) * toWorld) + abs(vec4f(second, 0.0) * toWorld);
  let head = instanceRow(hit.instance, 3u);
  return Touch(
    position,
    faceNormal,
    select(faceNormal, normal, dot(normal, faceNormal) > 0.0),
    select(vec3f(), vec4f(lift, 0.0) * toWorld, isRound),
    1e-5 + 1e-6 * dot(abs(position) + span, vec3f(1.0)),
    head.y,
    head.z,
  );
}

// A point just off the surface, on the side that a direction leaves by.
fn leaving(touch: Touch, direction: vec3f) -> vec3f {
  return touch.position + touch.faceNormal * select(touch.gap, -touch.gap, dot(direction, touch.faceNormal) < 0.0);
}
