// Lays out the level of samples/arena, which looks the same from each of its four sides. Run it with node, after a build.
import { writeFileSync } from 'node:fs';
import { PI, Quat, Vec3 } from 'tickwright';
import '../../src/tools/cook/source-hooks.js';

const [PALE, SLATE, CYAN, AMBER] = ['#d9d2cb', '#4a4f68', '#35d6ff', '#ff9a3c'];
const entities = [];
const counts = {};
const tidy = (_, value) => (typeof value === 'number' ? Math.round(value * 1e6) / 1e6 : value);

/** Places a prefab, turned about the middle by so many quarters. */
function put(prefab, quarter, at, { size, pitch = 0, yaw = 0, ...components } = {}) {
  const place = Vec3.rotate(Vec3.create(...at), Quat.fromEuler(0, (quarter * PI) / 2, 0));
  const rotation = Quat.fromEuler(pitch, yaw + (quarter * PI) / 2, 0);
  const Transform3 = { ...place, rotation, ...(size && { scale: Vec3.create(...size) }) };
  counts[prefab] = (counts[prefab] ?? 0) + 1;
  entities.push({ id: `${prefab}${counts[prefab]}`, prefab: `prefabs/${prefab}`, Transform3, ...components });
}

const block = (quarter, at, size, color, trim, pitch) =>
  put('block', quarter, at, { size, pitch, Material: { color, params: { trim } } });

block(0, [0, -1, 0], [44, 2, 44], '#7d8299', CYAN);
block(0, [0, 1.2, 0], [12, 2.4, 12], PALE, CYAN);
put('reactor', 0, [0, 2.4, 0]);

for (const quarter of [0, 1, 2, 3]) {
  const isEven = quarter % 2 === 0;
  put('fence', quarter, [0, 1.5, 22], { size: [44, 3, 0.3] });
  block(quarter, [18, 2, 18], [7.6, 4, 7.6], PALE, AMBER);
  block(quarter, [21, 7, 21], [1.6, 6, 1.6], SLATE, AMBER);
  block(quarter, [0, 1.6, 17.5], [6, 3.2, 0.9], PALE, CYAN);
  block(quarter, [-9.5, 0.55, 14.5], [0.9, 1.1, 4], SLATE, AMBER);
  block(quarter, [5.2, 4.4, 5.2], [0.9, 4, 0.9], SLATE, CYAN);
  block(quarter, [0, 6.7, 5.2], [9.5, 0.6, 0.9], PALE, CYAN);
  block(quarter, [5.2, 6.7, 5.2], [0.9, 0.6, 0.9], PALE, CYAN);
  // A ramp's top runs from the floor, 7 m out, to the edge of the middle deck.
  const slope = Math.atan2(2.4, 7);
  if (isEven)
    block(
      quarter,
      [0, 1.2 - 0.5 * Math.cos(slope), 9.5 - 0.5 * Math.sin(slope)],
      [4, 1, 7.4],
      SLATE,
      AMBER,
      slope,
    );

  const fling = (at, velocity) =>
    put('pad', quarter, at, {
      JumpPad: { velocity: Vec3.rotate(Vec3.create(...velocity), Quat.fromEuler(0, (quarter * PI) / 2, 0)) },
    });
  fling([10.5, 0.05, 10.5], [6, 15.5, 6]);
  if (!isEven) fling([0, 0.05, 11], [0, 12.5, -7.5]);
  put('rockets', quarter, [18, 4, 18]);
  put('health', quarter, isEven ? [0, 0, 20] : [0, 2.4, 3.6]);
  for (const at of [
    [-8, 0.02, 19.5],
    [8, 0.02, 19.5],
    [-6, 0.02, 14.5],
    [16, 4.02, 19.5],
  ])
    put('spawn', quarter, at);

  const crates = isEven
    ? [
        [5.4, 0.55, 11],
        [6.6, 0.55, 11.2],
        [6, 1.65, 11.1],
        [-6, 0.55, 9],
      ]
    : [
        [-5, 0.55, 9],
        [-5, 1.65, 9],
      ];
  crates.forEach((at, nth) => put('crate', quarter, at, { yaw: 0.25 * nth }));
  if (!isEven) put('ball', quarter, [5, 0.9, 12]);
}

const { canonicalText } = await import('../../src/tools/scene-files/index.ts');
const file = JSON.parse(
  JSON.stringify({ $schema: '../.tickwright/schemas/scene.schema.json', entities }, tidy),
);
writeFileSync(
  new URL('../../samples/arena/content/terrace.scene.json', import.meta.url),
  canonicalText('scene', file),
);
