// Draws the UI. picture.ts describes the records that it reads.

import super::super::render::colors::toLinear;
import super::super::render::sprite_input::{flags, frame, mipLevel, readFrame, unit};
import super::super::render::table::{floats, texel};
import super::super::text::glyph::shadeGlyph;

const BOX = 1.0;
const MARK = 2.0;
const IMAGE = 3.0;

@group(0) @binding(0) var quads: texture_2d<u32>;
@group(0) @binding(1) var brushes: texture_2d<u32>;
@group(0) @binding(2) var glyphs: texture_2d<f32>;
@group(0) @binding(3) var glyphReader: sampler;

struct Point {
  @builtin(position) clip: vec4f,
  // In canvas pixels.
  @location(0) @interpolate(flat) rect: vec4f,
  @location(1) @interpolate(flat) ink: vec4f,
  // The scale, the opacity, the kind, and a number that the kind gives a meaning to.
  @location(2) @interpolate(flat) brush: vec4f,
  @location(3) @interpolate(flat) measures: vec4f,
  @location(4) @interpolate(flat) words: vec2u,
}

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Point {
  let quad = vertex / 6u * 2u;
  let words = texel(quads, quad + 1u);
  let corner = vec2f((vec2u(50u, 44u) >> vec2u(vertex % 6u)) & vec2u(1u));
  let bounds = floats(brushes, words.w);
  var out: Point;
  out.brush = floats(brushes, words.w + 1u);
  out.measures = floats(brushes, words.w + 2u);
  out.rect = floats(quads, quad) * out.brush.x;
  out.ink = toLinear(words.z);
  out.words = words.xy;
  let at = clamp(out.rect.xy + corner * out.rect.zw, bounds.xy, bounds.zw) / floats(brushes, 0u).xy;
  out.clip = vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
  return out;
}

fn withAlpha(color: vec4f) -> vec4f {
  return vec4f(color.rgb * color.a, color.a);
}

// `measures` holds the radius, the border and the blur. A blurred box reaches that far past its edge.
fn shadeBox(point: Point, at: vec2f) -> vec4f {
  let radius = point.measures.x;
  let blur = point.measures.z;
  let half = point.rect.zw * 0.5;
  let beyond = abs(at - half) - half + blur + radius;
  let outside = length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0.0) - radius;
  let fill = withAlpha(point.ink);
  if blur > 0.0 { return fill * (1.0 - smoothstep(-blur, blur, outside)); }
  let covered = saturate(0.5 - outside);
  let edge = withAlpha(toLinear(point.words.x)) * (covered - saturate(0.5 - outside - point.measures.y));
  return edge + fill * (covered - edge.a);
}

fn toSegment(at: vec2f, start: vec2f, end: vec2f) -> f32 {
  let along = end - start;
  return distance(at, start + along * saturate(dot(at - start, along) / max(dot(along, along), 1e-6)));
}

fn shadeMark(point: Point, at: vec2f) -> vec4f {
  let joint = point.measures.zw;
  let away = min(toSegment(at, point.measures.xy, joint), toSegment(at, joint, bitcast<vec2f>(point.words)));
  return withAlpha(point.ink) * saturate(point.brush.w * 0.5 - away + 0.5);
}

// `measures` holds the corners of the piece that is drawn, in the frame's upright pixels.
fn shadeImage(point: Point, at: vec2f) -> vec4f {
  let piece = point.measures;
  let step = (piece.zw - piece.xy) / point.rect.zw;
  let corner = vec2f(vec2u(point.words.x & 65535u, point.words.x >> 16u));
  frame = vec4f(corner, corner + vec2f(vec2u(point.words.y & 65535u, point.words.y >> 16u)));
  flags = u32(point.brush.w) & 511u;
  unit = u32(point.brush.w) >> 9u;
  mipLevel = log2(max(step.x, step.y)) - 0.02;
  return readFrame(clamp(piece.xy + at * step, piece.xy + 0.5, piece.zw - 0.5)) * withAlpha(point.ink);
}

@fragment fn color(point: Point) -> @location(0) vec4f {
  let at = point.clip.xy - point.rect.xy;
  let kind = point.brush.z;
  var shade: vec4f;
  if kind == BOX {
    shade = shadeBox(point, at);
  } else if kind == MARK {
    shade = shadeMark(point, at);
  } else if kind == IMAGE {
    shade = shadeImage(point, at);
  } else {
    let pixel = 1.0 / point.rect.zw;
    shade = shadeGlyph(glyphs, glyphReader, point.words, point.ink, at * pixel, vec2f(pixel.x, 0.0), vec2f(0.0, pixel.y));
  }
  return shade * point.brush.y;
}
