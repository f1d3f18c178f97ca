import {
  Body2,
  castRay2,
  Character2,
  childOf,
  collide,
  Collider2,
  ContactBegan,
  ContactEnded,
  ContactStayed,
  hitStop,
  number,
  on,
  overlapShape2,
  Platformer,
  resource,
  rules,
  sin,
  system,
  tag,
  TopDown,
  Transform2,
  write,
} from 'tickwright';

const Loose = tag('Loose');
const Lift = tag('Lift');
export const Tally = resource('Tally', {
  began: number(),
  stayed: number(),
  ended: number(),
  seen: number(),
});

const WEDGE = [
  { x: -0.5, y: -0.4 },
  { x: 0.5, y: -0.4 },
  { x: 0, y: 0.5 },
];
const BOWL = [
  { x: -9, y: 14 },
  { x: -9, y: 2 },
  { x: -5, y: 0 },
  { x: 5, y: 0 },
  { x: 9, y: 3 },
  { x: 9, y: 14 },
];

function drop(tick) {
  const { random } = tick;
  const shape = random.pick(['box', 'circle', 'capsule', 'polygon']);
  const velocity = { x: random.range(-1, 1) * random.pick([3, 90]), y: random.range(-3, 3) };
  const body = tick.spawn(
    Loose,
    Transform2({
      x: random.range(-7, 7),
      y: random.range(5, 12),
      rotation: random.pick([0, 0, 0.4]),
      scaleX: random.pick([1, 1, -1.3]),
    }),
    Collider2({
      shape,
      radius: 0.3,
      points: WEDGE,
      bounce: random.pick([0, 0.7]),
      layer: random.pick(['default', 'ghost']),
    }),
    Body2({ velocity, mass: random.range(1, 4) }),
  );
  if (random.chance(0.2))
    tick.spawn(childOf(body), Transform2({ x: 0.6 }), Collider2({ shape: 'circle', radius: 0.3 }));
}

/** Every feature at once, with things coming and going. */
export const yard = rules({
  layers: ['ghost'],
  start(tick) {
    tick.spawn(Transform2, Collider2({ shape: 'chain', points: BOWL, closed: true }));
    tick.spawn(Transform2({ y: 3 }), Collider2({ width: 4, height: 2, trigger: true }));
    tick.spawn(Lift, Transform2({ x: -4, y: 3 }), Collider2({ width: 3, height: 0.2, oneWay: true }));
    tick.spawn(
      Transform2({ x: 4, y: 6 }),
      Collider2({ width: 3, height: 0.3 }),
      Body2({ type: 'kinematic', angularVelocity: 1 }),
    );
    tick.spawn(
      Transform2({ x: -4, y: 5 }),
      Collider2({ shape: 'capsule', height: 2, mask: ['!ghost'] }),
      Character2({ stepHeight: 0.3 }),
      Platformer,
    );
    tick.spawn(Transform2({ x: 2, y: 9 }), Collider2({ shape: 'circle' }), Character2, TopDown);
    for (let i = 0; i < 40; i++) drop(tick);
  },
  systems: [
    system('churn', (tick) => {
      const { random } = tick;
      if (tick.number % 3 === 0) tick.despawn(random.pick(tick.all([Loose])));
      if (tick.number % 3 === 1) drop(tick);
      if (tick.number % 20 === 0) hitStop(tick, 0.1, random.pick(tick.all([Loose])));
      if (tick.number % 25 === 0)
        tick.write(random.pick(tick.all([Loose])), Body2).type = random.pick(['static', 'dynamic']);
    }),
    system('lift', [Lift, write(Transform2)], (tick, at) => void (at.y = 3 + sin(tick.time * 2))),
    system('run', [write(Platformer)], (tick, runner) => {
      runner.move = sin(tick.time * 3);
      runner.jump = tick.number % 50 > 35;
    }),
    system('roam', [write(TopDown)], (tick, walker) => {
      if (tick.number % 30 === 1) walker.move = tick.random.direction2();
    }),
    collide,
    system('look', (tick) => {
      const hit = castRay2(tick, { x: 0, y: 13 }, tick.random.direction2());
      const near = overlapShape2(tick, { shape: 'circle', radius: 3 }, { x: 0, y: 2 });
      tick.write(Tally).seen += hit.distance + hit.normal.x + (near[0] ?? 0) + near.length;
    }),
    on(
      'began',
      ContactBegan,
      (tick, { point, speed }) => void (tick.write(Tally).began += 1 + point.x / 100 + speed),
    ),
    on('stayed', ContactStayed, (tick) => void tick.write(Tally).stayed++),
    on('ended', ContactEnded, (tick) => void tick.write(Tally).ended++),
  ],
});

export default { id: 'yard', fingerprint: 'one', tickRate: 60, rules: yard };
