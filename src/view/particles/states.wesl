// What the simulation and the drawing agree on. simulator.ts describes a state.

const STEP = 1.0 / 60.0;
// In a state's count of steps: a collider has ended the particle.
const ENDED = 0x80000000u;

// A trail's points are copies of the particle that lag behind it. Point 0 is the particle itself.
fn ageOfPoint(age: f32, point: u32, segments: u32, seconds: f32) -> f32 {
  return max(age - seconds * f32(point) / f32(max(segments, 1u)), 0.0);
}
