import {
  actions,
  axis2,
  button,
  collide,
  Collider2,
  Color,
  ContactBegan,
  Gravity2,
  includeInactive,
  integer,
  onContact,
  resource,
  rules,
  Shape,
  system,
  timer,
  TopDown,
  touching2,
  Transform2,
  vec2,
  Vec2,
  write,
  type Tick,
} from 'tickwright';
import { buildRoom, Door, Gem, LAYERS, Plate, Thief, throwBall } from './room.ts';

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: true }),
  throw: button({ keys: ['Space'], pad: 'south', touch: true }),
  again: button({ keys: ['KeyR'], pad: 'north', touch: true }),
});

export const Heist = resource('Heist', { gems: integer(), aim: vec2({ x: 1 }) });

const Fading = timer('Fading', { seconds: 5, run: (tick, ball) => tick.despawn(ball) });
const PLATE = { up: Color.parse('#6b3f52'), down: Color.parse('#d9824b') };

function begin(tick: Tick) {
  tick.despawnAll([Collider2, includeInactive]);
  tick.write(Gravity2).y = 0;
  buildRoom(tick);
}

const steer = system('steer', [write(TopDown), Transform2], (tick, walker, at) => {
  const input = tick.input(Controls);
  const { aim } = tick.write(Heist);
  walker.move = input.move;
  if (Vec2.length(input.move) > 0.2) Vec2.normalize(input.move, aim);
  if (input.throw.pressed) tick.add(throwBall(tick, at, aim), Fading);
});

const weigh = system('weigh', [Plate, write(Shape)], (tick, shape, plate) => {
  const pressed = touching2(tick, plate).length > 0;
  shape.fill = pressed ? PLATE.down : PLATE.up;
  tick.setActive(tick.one([Door, includeInactive]), !pressed);
});

const steal = onContact('steal', ContactBegan, Thief, Gem, (tick) => {
  tick.write(Heist).gems++;
  begin(tick);
});

const restart = system('restart', (tick) => {
  if (tick.input(Controls).again.pressed) begin(tick);
});

export default rules({
  actions: Controls,
  layers: LAYERS,
  start: begin,
  systems: [steer, collide, weigh, steal, restart],
});
