import {
  Body2,
  Character2,
  Collider2,
  Shape,
  tag,
  TopDown,
  Transform2,
  Vec2,
  type ColorInit,
  type Tick,
} from 'tickwright';

export const Thief = tag('Thief');
export const Crate = tag('Crate');
export const Ball = tag('Ball');
export const Plate = tag('Plate');
export const Door = tag('Door');
export const Gem = tag('Gem');

export const LAYERS = ['thief', 'crate', 'ball', 'wall', 'water', 'fence'];

const STONE = '#46506b';
const OUTLINE = points([-290, -140], [290, -140], [290, 140], [-230, 140], [-290, 80]);

/** Everything is measured in pixels. */
export function buildRoom(tick: Tick) {
  tick.spawn(
    Transform2,
    Collider2({ shape: 'chain', points: OUTLINE, closed: true, layer: 'wall' }),
    Shape({ kind: 'polygon', points: OUTLINE, fill: '#1a2030', outline: STONE, outlineWidth: 3, layer: -2 }),
  );
  tick.spawn(...box(200, 85, 16, 110, STONE, { layer: 'wall' }));
  tick.spawn(...box(200, -85, 16, 110, STONE, { layer: 'wall' }));
  tick.spawn(...disc(-130, 70, 26, STONE, { layer: 'wall' }));
  const wedge = points([-50, 0], [50, 0], [0, 55]);
  tick.spawn(
    Transform2({ x: -130, y: -140 }),
    Collider2({ shape: 'polygon', points: wedge, layer: 'wall' }),
    Shape({ kind: 'polygon', points: wedge, fill: STONE }),
  );

  // Balls fly over the water, and the thief alone gets through the fence.
  tick.spawn(...box(0, 85, 70, 110, '#1f5687', { layer: 'water', mask: ['!ball'] }, -1));
  tick.spawn(...box(216, 0, 4, 60, '#58d6a0', { layer: 'fence', mask: ['crate', 'ball'] }));
  tick.spawn(Door, ...box(200, 0, 10, 60, '#d9824b', { layer: 'wall' }));
  tick.spawn(Plate, ...box(110, -70, 44, 44, '#6b3f52', { trigger: true, mask: ['thief', 'crate'] }, -1));
  tick.spawn(Gem, ...disc(255, 0, 9, '#ffd75e', { trigger: true, mask: ['thief'] }));

  tick.spawn(
    Thief,
    Character2,
    TopDown({ speed: 130 }),
    ...disc(-230, -20, 10, '#f3f5fa', { layer: 'thief' }),
  );
  for (const y of [-70, -10])
    tick.spawn(Crate, Body2({ mass: 2, damping: 9 }), ...box(-30, y, 26, 26, '#b08a5a', { layer: 'crate' }));
}

export function throwBall(tick: Tick, from: Vec2, toward: Vec2) {
  const collider = { layer: 'ball', mask: ['!thief'], bounce: 0.9, friction: 0 };
  const body = Body2({ velocity: Vec2.scale(toward, 700), mass: 0.1, damping: 0.4 });
  return tick.spawn(Ball, body, ...disc(from.x, from.y, 4, '#ff6f91', collider));
}

type Surface = Parameters<typeof Collider2>[0];

function box(
  x: number,
  y: number,
  width: number,
  height: number,
  fill: ColorInit,
  surface: Surface,
  layer = 0,
) {
  return [
    Transform2({ x, y }),
    Collider2({ width, height, ...surface }),
    Shape({ width, height, fill, layer }),
  ];
}

function disc(x: number, y: number, radius: number, fill: ColorInit, surface: Surface) {
  const shape = Shape({ kind: 'ellipse', width: 2 * radius, height: 2 * radius, fill });
  return [Transform2({ x, y }), Collider2({ shape: 'circle', radius, ...surface }), shape];
}

function points(...corners: [number, number][]) {
  return corners.map(([x, y]) => ({ x, y }));
}
