// Blurs the half-size picture in two layers: each texel's own disc, and the foreground that spreads over it.

import super::super::post::screen::{Spot, coverCorner};
import super::circle::{focus, spacingIn, TILE, unpackCircle};

// A turn by the golden angle, which spreads a spiral's points evenly.
const NEXT = mat2x2f(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
// A small circle is denser than a wide one, up to this.
const DENSEST = 4.0;
// The foreground's edge is clear, so under it goes what is behind. It stands in itself only where nothing else is near.
const STAND_IN = 0.02;

@group(0) @binding(3) var colors: texture_2d<f32>;
@group(0) @binding(4) var circles: texture_2d<f32>;
@group(0) @binding(5) var reaches: texture_2d<f32>;
@group(0) @binding(6) var bilinear: sampler;

struct Layers {
  @location(0) own: vec4f,
  // Premultiplied by how much it covers.
  @location(1) front: vec4f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

// Beyond its edges the picture is mirrored, so that a disc there is as full as any.
fn mirrored(texel: vec2f, size: vec2f) -> vec2i {
  return vec2i(clamp(size - abs(size - abs(texel)), vec2f(), size - 1.0));
}

// How far a circle is part of the foreground.
fn frontShare(circle: f32) -> f32 {
  return saturate(-circle - 0.75);
}

// A small disc needs no more samples than it has texels.
fn countFor(radius: f32) -> f32 {
  return min(focus.samples, ceil(3.0 * radius * radius) + 4.0);
}

fn ownDisc(middle: vec2f, size: vec2f, own: f32) -> vec4f {
  let radius = abs(own);
  let count = select(0.0, countFor(radius), radius > 0.5);
  let softness = 1.0 / max(spacingIn(radius), 1.0);
  var total = mix(1.0, STAND_IN, frontShare(own));
  var sum = textureLoad(colors, vec2i(middle), 0) * total;
  var heading = vec2f(1.0, 0.0);
  for (var nth = 0.5; nth < count; nth += 1.0) {
    let apart = radius * sqrt(nth / count);
    let texel = mirrored(middle + heading * apart, size);
    let circle = unpackCircle(textureLoad(circles, texel, 0));
    // What is behind shows through all of this texel's disc. What is before it comes only as far as its own.
    let reach = max(select(abs(circle), radius, circle > own), 0.01);
    let density = clamp(own * own / (reach * reach), 1.0, DENSEST);
    let behind = mix(1.0, STAND_IN * frontShare(own), frontShare(circle));
    let weight = saturate((reach - apart) * softness + 0.5) * saturate(reach) * density * behind;
    sum += textureLoad(colors, texel, 0) * weight;
    total += weight;
    heading = NEXT * heading;
  }
  return sum / total;
}

fn foreground(middle: vec2f, size: vec2f) -> vec4f {
  let tiles = vec2f(textureDimensions(reaches)) * f32(TILE);
  let radius = -unpackCircle(textureSampleLevel(reaches, bilinear, middle / tiles, 0.0));
  let count = select(0.0, countFor(radius), frontShare(-radius) > 0.0);
  let softness = 1.0 / max(spacingIn(radius), 1.0);
  var sum = vec4f();
  var heading = vec2f(1.0, 0.0);
  for (var nth = 0.5; nth < count; nth += 1.0) {
    let apart = radius * sqrt(nth / count);
    let texel = mirrored(middle + heading * apart, size);
    let circle = unpackCircle(textureLoad(circles, texel, 0));
    let density = min(radius * radius / max(circle * circle, 0.01), DENSEST);
    let weight = saturate((-circle - apart) * softness + 1.0) * density * frontShare(circle);
    if weight > 0.0 { sum += textureLoad(colors, texel, 0) * (weight / count); }
    heading = NEXT * heading;
  }
  return sum / max(sum.a, 1.0);
}

@fragment fn gather(spot: Spot) -> Layers {
  let size = vec2f(textureDimensions(colors));
  let own = unpackCircle(textureLoad(circles, vec2i(spot.pixel.xy), 0));
  return Layers(ownDisc(spot.pixel.xy, size, own), foreground(spot.pixel.xy, size));
}
