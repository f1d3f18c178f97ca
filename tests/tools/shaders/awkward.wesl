// Names and orders of evaluation that shrinking could get wrong. Each number is worked out in the test.

struct Pair { x: f32, position: f32, length: f32, fract: f32, location: f32 }
alias Row = array<f32, 3>;
const TWO = 2;
override SCALE = 1.0;

var<private> counter: f32 = 1.0;

fn next() -> f32 {
  counter += 1.0;
  return counter;
}

fn peek() -> f32 { return counter; }
fn nextTwice() -> f32 { return next() + next(); }

fn double(value: ptr<function, f32>) -> f32 {
  *value *= 2.0;
  return *value;
}

fn order() -> f32 {
  let before = counter;
  let seen = peek();
  let sum = nextTwice();
  return before * 1000.0 + seen * 100.0 + sum * 10.0 + counter;
}

fn pointers(one: f32) -> f32 {
  var value = one;
  var unread: f32;
  let old = value;
  let total = value + double(&value) + value + double(&unread);
  var a = one;
  var b = 2.0;
  let swapped = a;
  a = b;
  b = swapped;
  return old * 1000.0 + total * 100.0 + a * 10.0 + b;
}

fn names(one: f32) -> f32 {
  let distance = distance(one, 4.0);
  let counter = Pair(one, 2.0, length(vec2f(3.0, 4.0) * one), modf(one * 2.5).fract, 0.0);
  var row = Row(counter.x, counter.position, counter.length);
  let sampler = vec2f(row[TWO], counter.location).x;
  var flat = 0.0;
  switch i32(one) + 1 {
    case TWO: { let distance = 7.0; flat = distance; }
    default: {}
  }
  return distance * 1000.0 + sampler * 100.0 + flat * 10.0 + counter.fract * 2.0;
}

fn grouping(one: f32) -> f32 {
  let two = one + one;
  let bits = u32(two);
  var sum = 9.0 - (two - one) - -(-one) + 8.0 / (two * two) + (-(vec2f(one, two) - 3.0)).y;
  sum += f32((bits | 1u) & ((bits << (1u + 1u)) >> 2u)) * select(select(1.0, 2.0, one > two), 3.0, !(one < two || bits == 0u));
  let first = sum;
  for (var step = 0; step < TWO; step++) { sum += first; }
  return sum * SCALE;
}

@vertex fn place(@builtin(vertex_index) vertex_index: u32) -> @builtin(position) vec4f {
  let position = vec2f(f32(vertex_index & 1u) * 4.0, f32(vertex_index & 2u) * 2.0) - 1.0;
  return vec4f(position, 0.0, 1.0);
}

@fragment fn A(@builtin(position) position: vec4f) -> @location(0) vec4u {
  let one = position.x * 2.0;
  return vec4u(round(vec4f(order(), pointers(one), names(one), grouping(one))));
}
