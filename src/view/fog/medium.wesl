// What the air is made of. volumes.ts writes the records.

const EVERYWHERE = 0.0;
const BOX = 1.0;

struct Volume {
  // From positions relative to the eye to a cube of −1 to 1. A point goes on the left.
  rows: mat3x4f,
  half: vec3f,
  shape: f32,
  color: vec3f,
  density: f32,
  emissive: vec3f,
  anisotropy: f32,
  // Where the eye is in the noise's lattice, and the lattice's cells to a metre.
  wisps: vec4f,
  fade: f32,
  // One over the rise in which it thins by a factor of e, and its height above the eye.
  thinning: f32,
  height: f32,
  ambient: f32,
  noise: vec4f,
}

struct Ray {
  origin: vec3f,
  direction: vec3f,
}

// The lattice repeats after 256 cells, so that the eye's place in it can be kept small.
fn valueNoise(place: vec3f) -> f32 {
  let corner = floor(place);
  let t = smoothstep(vec3f(), vec3f(1.0), place - corner);
  let low = vec3u(corner - 256.0 * floor(corner / 256.0));
  let high = (low + 1u) & vec3u(255u);
  let square = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.y, low.y, high.y, high.y) * 256u;
  let level = mix(hashed(square + low.z * 65536u), hashed(square + high.z * 65536u), t.z);
  let row = mix(level.xy, level.zw, t.y);
  return mix(row.x, row.y, t.x);
}

fn hashed(seeds: vec4u) -> vec4f {
  var bits = seeds * 0x9e3779b1u;
  bits = (bits ^ (bits >> vec4u(15u))) * 0x85ebca6bu;
  return vec4f(bits >> vec4u(16u)) / 65535.0;
}

// Its mean is 1. Wisps that are too small for a cell of this `size` would flicker, so they even out.
fn wispsAt(volume: Volume, position: vec3f, size: f32) -> f32 {
  let place = volume.wisps.xyz + position * volume.wisps.w;
  let shown = saturate(2.0 - 2.0 * size * volume.wisps.w * vec2f(1.0, 3.0));
  let octaves = vec2f(valueNoise(place), valueNoise(place.yzx * 3.0 + 0.5)) - 0.5;
  return 1.0 + volume.noise.x * clamp(dot(octaves * shown, vec2f(4.0, 1.6)), -1.0, 1.0);
}

// The part of a stretch of a ray that is inside the volume. It is empty if the second distance is the lesser.
fn clipped(volume: Volume, ray: Ray, stretch: vec2f) -> vec2f {
  if volume.shape == EVERYWHERE { return stretch; }
  let start = vec4f(ray.origin, 1.0) * volume.rows;
  let way = vec4f(ray.direction, 0.0) * volume.rows;
  var inside: vec2f;
  if volume.shape == BOX {
    let pace = 1.0 / select(way, vec3f(1e-12), abs(way) < vec3f(1e-12));
    let enters = -start * pace - abs(pace);
    let leaves = -start * pace + abs(pace);
    inside = vec2f(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
  } else {
    let nearest = -dot(start, way) / dot(way, way);
    let miss = start + way * nearest;
    inside = nearest + vec2f(-1.0, 1.0) * sqrt(max(1.0 - dot(miss, miss), 0.0) / dot(way, way));
  }
  return vec2f(max(inside.x, stretch.x), min(inside.y, stretch.y));
}

// The volume's density, summed along a stretch of a ray.
fn thicknessAlong(volume: Volume, ray: Ray, stretch: vec2f) -> f32 {
  let inside = clipped(volume, ray, stretch);
  let span = inside.y - inside.x;
  if span <= 0.0 { return 0.0; }
  let position = ray.origin + ray.direction * (inside.x + span / 2.0);
  var thickness = volume.density * span * exp(min((volume.height - position.y) * volume.thinning, 10.0));
  if volume.shape != EVERYWHERE && volume.fade > 0.0 {
    let local = vec4f(position, 1.0) * volume.rows;
    let gaps = (1.0 - select(vec3f(length(local)), abs(local), volume.shape == BOX)) * volume.half;
    thickness *= smoothstep(0.0, 1.0, min(gaps.x, min(gaps.y, gaps.z)) / volume.fade);
  }
  if volume.noise.x > 0.0 { thickness *= wispsAt(volume, position, stretch.y - stretch.x); }
  return thickness;
}
