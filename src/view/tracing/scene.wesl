// A `RayScene` in storage buffers. core/rays/layout.ts describes every record, and `buffers.ts` uploads them.

const SEEN = 1u;
const CASTS_SHADOWS = 2u;
const RECEIVES_SHADOWS = 4u;
const TWO_SIDED = 8u;
const CUT_OUT = 16u;
const BLENDED = 32u;
const ADDED = 64u;
const UNLIT = 128u;

// Where the arrays start that share a buffer with another, in its elements.
struct Tables {
  top: u32,
  opacity: u32,
  maps: u32,
  lights: u32,
  instances: u32,
  lightCount: u32,
  instanceCount: u32,
}

// Rows are read as integers, since a float's load need not keep the bits of an index.
@group(0) @binding(8) var<uniform> tables: Tables;
// The meshes' trees, then the top tree.
@group(0) @binding(9) var<storage> trees: array<vec4u>;
@group(0) @binding(10) var<storage> triangles: array<vec4u>;
@group(0) @binding(11) var<storage> vertices: array<vec4u>;
// Texels, then opacity.
@group(0) @binding(12) var<storage> texels: array<u32>;
// Materials, maps, lights and instances.
@group(0) @binding(13) var<storage> records: array<vec4u>;

fn floats(row: vec4u) -> vec4f {
  return bitcast<vec4f>(row);
}

fn point(row: vec4u) -> vec3f {
  return bitcast<vec3f>(row.xyz);
}

fn materialRow(material: u32, row: u32) -> vec4u {
  return records[material * 8u + row];
}

fn instanceRow(instance: u32, row: u32) -> vec4u {
  return records[tables.instances + instance * 8u + row];
}

// To multiply a row vector by. `row` is 0 for the way into the mesh, and 4 for the way out.
fn instanceMatrix(instance: u32, row: u32) -> mat3x4f {
  return mat3x4f(
    floats(instanceRow(instance, row)),
    floats(instanceRow(instance, row + 1u)),
    floats(instanceRow(instance, row + 2u)),
  );
}

// A row of each of a triangle's vertices.
fn vertexRows(triangle: u32, row: u32) -> mat3x4f {
  return mat3x4f(
    floats(vertices[triangles[triangle * 3u].w * 3u + row]),
    floats(vertices[triangles[triangle * 3u + 1u].w * 3u + row]),
    floats(vertices[triangles[triangle * 3u + 2u].w * 3u + row]),
  );
}

// Of all three corners, from those of the second and third.
fn weightsOf(along: vec2f) -> vec3f {
  return vec3f(1.0 - along.x - along.y, along);
}
