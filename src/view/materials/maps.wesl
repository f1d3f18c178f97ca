// The bind group of a style. styles.ts fills it, and maps.ts says which map goes in which unit.

import super::super::render::table::{floats, texel};

// How many units the pipeline can read: 0, 1, 5 or 10. Within those, `Unit.mode` skips what a style lacks.
override MAPS: u32 = 0u;

struct Unit {
  // Takes (u, v) to (xu + zv, yu + wv), before the offset.
  matrix: vec4f,
  offset: vec2f,
  uvSet: f32,
  // 0 is empty and 1 is plain. 2 is a premultiplied colour, or occlusion that lies in the second unit.
  mode: f32,
}

struct Units {
  all: array<Unit, 10>,
  // Which of the last five holds each layer's map, or 5 for none.
  specular: vec4f,
  coat: vec4f,
  @if(EFFECTS) finish: vec4f,
  @if(EFFECTS) grain: vec4f,
}

@group(3) @binding(0) @anystage var records: texture_2d<u32>;
@group(3) @binding(1) var<uniform> units: Units;
@group(3) @binding(2) var map0: texture_2d<f32>;
@group(3) @binding(3) var reader0: sampler;
@group(3) @binding(4) var map1: texture_2d<f32>;
@group(3) @binding(5) var reader1: sampler;
@group(3) @binding(6) var map2: texture_2d<f32>;
@group(3) @binding(7) var reader2: sampler;
@group(3) @binding(8) var map3: texture_2d<f32>;
@group(3) @binding(9) var reader3: sampler;
@group(3) @binding(10) var map4: texture_2d<f32>;
@group(3) @binding(11) var reader4: sampler;
@group(3) @binding(12) @anystage var map5: texture_2d<f32>;
@group(3) @binding(13) var reader5: sampler;
@group(3) @binding(14) @anystage var map6: texture_2d<f32>;
@group(3) @binding(15) var reader6: sampler;
@group(3) @binding(16) @anystage var map7: texture_2d<f32>;
@group(3) @binding(17) var reader7: sampler;
@group(3) @binding(18) @anystage var map8: texture_2d<f32>;
@group(3) @binding(19) var reader8: sampler;
@group(3) @binding(20) @anystage var map9: texture_2d<f32>;
@group(3) @binding(21) var reader9: sampler;

// A material's numbers. records.ts gives their layout.
struct Record {
  at: u32,
  head: vec4u,
}

fn recordAt(at: u32) -> Record {
  return Record(at, texel(records, at));
}

// A record ends where all the rest would be defaults, so a plain material takes one read.
fn numbers(record: Record, index: u32, initial: vec4f) -> vec4f {
  var found = initial;
  if index < (record.head.w >> 17u) { found = floats(records, record.at + index); }
  return found;
}

fn readMap(map: texture_2d<f32>, reader: sampler, index: u32, uvs: vec4f) -> vec4f {
  var found = vec4f(1);
  if MAPS > index {
    let unit = units.all[index];
    if unit.mode > 0.0 {
      let uv = select(uvs.xy, uvs.zw, unit.uvSet > 0.0);
      found = textureSample(map, reader, unit.matrix.xy * uv.x + unit.matrix.zw * uv.y + unit.offset);
    }
  }
  return found;
}

// These maps give way, from the last, where effects need their texture units.
override WITH_MAP6: bool = true;
override WITH_MAP7: bool = true;
override WITH_MAP8: bool = true;
override WITH_MAP9: bool = true;

// The spare units, and then white.
fn readSpareMaps(uvs: vec4f) -> array<vec4f, 6> {
  var found = array(readMap(map5, reader5, 5u, uvs), vec4f(1), vec4f(1), vec4f(1), vec4f(1), vec4f(1));
  if WITH_MAP6 { found[1] = readMap(map6, reader6, 6u, uvs); }
  if WITH_MAP7 { found[2] = readMap(map7, reader7, 7u, uvs); }
  if WITH_MAP8 { found[3] = readMap(map8, reader8, 8u, uvs); }
  if WITH_MAP9 { found[4] = readMap(map9, reader9, 9u, uvs); }
  return found;
}
