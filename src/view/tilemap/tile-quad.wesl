// The quads of maps. looks.ts and quad-list.ts describe the records that it reads.

import super::super::render::colors::toLinear;
import super::super::render::guest::axesOf;
import super::super::render::sprite_input::{instances, openFrame, readFrame, shot, styles};
import super::super::render::table::{floats, texel};

@group(2) @binding(0) var looks: texture_2d<u32>;
@group(2) @binding(1) var quads: texture_2d<u32>;

const PLAIN = 32u;
const REPEATS = 64u;
const UNIT_SHIFT = 9u;

struct Corner {
  @builtin(position) clip: vec4f,
  // In texels from the top left of the frame.
  @location(0) local: vec2f,
  @location(1) @interpolate(flat) color: vec4f,
  @location(2) @interpolate(flat) box: vec4f,
  @location(3) @interpolate(flat) paint: u32,
}

// Two triangles, with a bit for each of the six vertices. (0, 0) is the image's top left.
fn cornerOf(vertex: u32) -> vec2f {
  return vec2f((vec2u(50u, 44u) >> vec2u(vertex % 6u)) & vec2u(1u));
}

// `along` is in fractions of the look, and `origin` is where its own position counts from, in the instance's units.
// Neighbours' shared corners add up to the very same number before anything is rounded, so no gap can open.
fn place(index: u32, look: u32, origin: vec2f, along: vec2f) -> Corner {
  let instance = texel(instances, index);
  let edges = floats(looks, look);
  let paint = texel(looks, look + 1u);
  let local = origin + bitcast<vec2f>(paint.xy) + edges.xy * along.x + edges.zw * along.y;
  let axes = axesOf(index) * shot.pixelsPerUnit;
  // The instance's position has been snapped already.
  let position = vec2f(bitcast<vec2i>(instance.xy) - 0x40000000) * shot.stepSize + axes.xy * local.x + axes.zw * local.y;
  let color = toLinear(texel(styles, (instance.w & 0xffffffu) * 2u + 1u).z) * toLinear(paint.z);

  var out: Corner;
  out.clip = vec4f(shot.toClip.xy * position.x + shot.toClip.zw * position.y + shot.eyeInClip, 0.0, 1.0);
  out.box = floats(looks, look + 2u);
  out.local = along * (out.box.zw - out.box.xy);
  out.color = vec4f(color.rgb * color.a, color.a);
  out.paint = paint.w;
  return out;
}

fn tileCorner(vertex: u32, instance: u32) -> Corner {
  let quad = texel(quads, vertex / 6u);
  return place(instance, quad.z, bitcast<vec2f>(quad.xy), cornerOf(vertex));
}

fn pictureCorner(vertex: u32, instance: u32) -> Corner {
  let span = floats(quads, 0u);
  var out = place(instance, texel(quads, 1u).x, vec2f(), mix(span.xy, span.zw, cornerOf(vertex)));
  out.paint |= REPEATS;
  return out;
}

// Its style's quad starts at the object's bottom left corner.
fn loneCorner(vertex: u32) -> Corner {
  let style = (texel(instances, vertex / 6u).w & 0xffffffu) * 2u;
  return place(vertex / 6u, texel(styles, style + 1u).x, floats(styles, style).xy, cornerOf(vertex));
}

// Untinted. `pixelX` and `pixelY` are the derivatives of `local`.
fn readLook(input: Corner, pixelX: vec2f, pixelY: vec2f) -> vec4f {
  if ((input.paint & PLAIN) != 0u) { return vec4f(1.0); }
  openFrame(input.box, input.paint & 31u, input.paint >> UNIT_SHIFT, pixelX, pixelY);
  var local = input.local;
  if ((input.paint & REPEATS) != 0u) {
    let size = input.box.zw - input.box.xy;
    local -= floor((local + 0.002) / size) * size;
  }
  return readFrame(local);
}
