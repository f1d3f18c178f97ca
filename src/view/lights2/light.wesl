// Adds up lights, in a picture whose alpha is how much of the light at hand gets past the casters. lamps.ts describes
// the records that it reads. Lengths are in the canvas's pixels.

import super::super::render::table::floats;
import super::surface::normalOf;

override HAS_SURFACES = false;

@group(0) @binding(0) var records: texture_2d<u32>;
@group(0) @binding(1) var surfaces: texture_2d<f32>;

// Keeps a light that lies in the plane from making slopes endlessly bright.
const WRAP = 0.2;

struct Lamp {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) place: vec4f,
  @location(1) @interpolate(flat) light: vec4f,
  @location(2) @interpolate(flat) cone: vec4f,
}

struct Shadow {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) edge: vec4f,
  // The light's position or the way to it, its radius, and 1 if it is far away.
  @location(1) @interpolate(flat) source: vec4f,
}

fn quadCorner(vertex: u32) -> vec2f {
  return vec2f((vec2u(50u, 44u) >> vec2u(vertex % 6u)) & vec2u(1u));
}

fn toClip(pixel: vec2f) -> vec4f {
  return vec4f((pixel / floats(records, 0u).xy * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn firstTexel(lamp: u32) -> u32 {
  return 3u + lamp * 5u;
}

@vertex fn lamp(@builtin(vertex_index) vertex: u32) -> Lamp {
  let at = firstTexel(vertex / 6u);
  let box = floats(records, at + 3u);
  let corner = mix(box.xy, box.zw, quadCorner(vertex));
  return Lamp(toClip(corner), floats(records, at), floats(records, at + 1u), floats(records, at + 2u));
}

@fragment fn shine(input: Lamp) -> @location(0) vec4f {
  var toLight = input.place.xyz;
  var amount = 1.0;
  if input.light.w >= 0.0 {
    toLight -= vec3f(input.clip.xy, 0.0);
    let distance = length(toLight.xy);
    let left = 1.0 - distance / input.place.w;
    // The rim fades over a pixel, whatever the falloff.
    amount = pow(max(left, 1e-6), input.light.w) * saturate(left * input.place.w);
    let angle = acos(clamp(-dot(toLight.xy, input.cone.xy) / max(distance, 1e-6), -1.0, 1.0));
    amount *= smoothstep(0.0, 1.0, (input.cone.w - angle) / max(input.cone.w - input.cone.z, 1.0 / max(distance, 1.0)));
  }
  if HAS_SURFACES {
    // What is flat takes the whole light, so a map changes only how its slopes look.
    let way = toLight / max(length(toLight), 1e-6);
    let normal = normalOf(textureLoad(surfaces, vec2i(input.clip.xy), 0));
    amount *= max(dot(normal, way) + WRAP, 0.0) / (way.z + WRAP);
  }
  return vec4f(input.light.rgb * amount, 1.0);
}

// Blended by `max`, it ends what overlapping shadows have taken below 0.
@fragment fn nothing() -> @location(0) vec4f {
  return vec4f();
}

// Covers all that the edge can hide of the light: a trapezium that stands on it, and whose sides graze the light.
@vertex fn behind(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Shadow {
  let edge = floats(records, vertex / 6u);
  let place = floats(records, firstTexel(index));
  let isFar = floats(records, firstTexel(index) + 1u).w < 0.0;
  let radius = floats(records, firstTexel(index) + 4u).x;
  let corner = quadCorner(vertex);
  let end = select(edge.xy, edge.zw, corner.x > 0.0);
  let along = normalize(edge.zw - edge.xy);
  let sideways = along * (corner.x * 2.0 - 1.0);
  let away = vec2f(-along.y, along.x);
  var source = place.xy;
  if isFar { source = normalize(place.xy) * place.w; }
  let fromLight = select(end - source, -source, isFar);
  let run = dot(fromLight, sideways) + radius;
  let rise = dot(fromLight, away) + select(radius, -radius, run > 0.0);
  let slope = clamp(run / max(rise, 1e-3), -2000.0, 2000.0);
  let depth = select(max(place.w - dot(fromLight, away), 0.0), place.w + radius, isFar);
  let point = end + (away + sideways * slope) * depth * corner.y;
  return Shadow(toClip(point), edge, vec4f(source, radius, f32(isFar)));
}

// The share of a disc that lies before a line, from -1 to 1 across it.
fn shareOfDisc(across: f32) -> f32 {
  return smoothstep(-1.0, 1.0, across);
}

// How much of the light's disc the edge hides. Edges that meet add up exactly, so a caster has no seams.
@fragment fn hide(input: Shadow) -> @location(0) vec4f {
  let toLight = input.source.xy - input.clip.xy * (1.0 - input.source.w);
  let distance = max(length(toLight), 1e-3);
  let way = toLight / distance;
  let intoSight = mat2x2f(-way.y, way.x, way.x, way.y);
  // X is across the line of sight, and Y along it.
  var near = intoSight * (input.edge.xy - input.clip.xy);
  var far = intoSight * (input.edge.zw - input.clip.xy);
  if near.y > far.y {
    let swapped = near;
    near = far;
    far = swapped;
  }
  if far.y <= 1e-3 || near.y >= distance { return vec4f(); }
  let slant = (far - near) / max(far.y - near.y, 1e-9);
  if near.y < 1e-3 { near += slant * (1e-3 - near.y); }
  if far.y > distance { far += slant * (distance - far.y); }
  let spread = distance / input.source.z;
  var hidden = abs(shareOfDisc(near.x / max(near.y, 1e-3) * spread) - shareOfDisc(far.x / far.y * spread));
  if input.source.w > 0.0 {
    let crossing = saturate(near.x / select(near.x - far.x, 1e-9, near.x == far.x));
    hidden *= 1.0 - smoothstep(0.4, 1.0, mix(near.y, far.y, crossing) / distance);
  }
  // A little more makes up for what the target rounds off.
  return vec4f(hidden * 1.02);
}
