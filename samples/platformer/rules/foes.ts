import {
  castRay2,
  Character2,
  ContactBegan,
  hitStop,
  number,
  onContact,
  oneOf,
  script,
  Sprite,
  Transform2,
  tween,
  type Entity,
  type Tick,
} from 'tickwright';
import { hurt, launch } from './fox.ts';
import { Foe, Fox, Helpless } from './state.ts';
import { tell } from './tell.ts';

const DOWN = { x: 0, y: -1 };
const BOUNCE_HEIGHT = 60;

/** Walks until it meets a wall or an edge, or is its `reach` from home, and turns round. */
export const Patrol = script(
  'Patrol',
  {
    speed: number(24, { min: 0, unit: 'px/s' }),
    heading: oneOf(['left', 'right']),
    reach: number(64, { min: 0, unit: 'px' }),
    home: number(),
  },
  {
    start(tick, self, entity) {
      self.home = tick.get(entity, Transform2).x;
    },
    update(tick, self, entity) {
      const body = tick.write(entity, Character2);
      const { x, y } = tick.get(entity, Transform2);
      const way = self.heading === 'left' ? -1 : 1;
      const floorAhead = castRay2(tick, { x: x + 8 * way, y }, DOWN, { distance: 20, mask: ['default'] });
      const strayed = (x - self.home) * way > self.reach;
      if (strayed || body.wall === way || (body.grounded && !floorAhead))
        self.heading = way < 0 ? 'right' : 'left';
      body.velocity.x = self.heading === 'left' ? -self.speed : self.speed;
      tick.write(entity, Sprite).flipX = self.heading === 'left';
    },
  },
);

export const foes = [
  onContact('meetFoe', ContactBegan, Fox, Foe, (tick, fox, foe) => {
    if (tick.has(fox, Helpless)) return;
    // In the player's favour: it is enough to be falling with the feet anywhere near its middle.
    const above = tick.get(fox, Transform2).y > tick.get(foe, Transform2).y - 5;
    const falling = tick.get(fox, Character2).velocity.y < 0;
    if (above && falling && !tick.get(foe, Foe).spiny) stomp(tick, fox, foe);
    else hurt(tick, fox);
  }),
];

function stomp(tick: Tick, fox: Entity, foe: Entity): void {
  const husk = tick.spawn(Transform2(tick.get(foe, Transform2)), Sprite(tick.get(foe, Sprite)));
  tween(tick, husk, Transform2, {
    from: { scaleX: 1.4, scaleY: 0.5 },
    to: { scaleX: 1.8, scaleY: 0 },
    seconds: 0.2,
    despawn: true,
  });
  tell(tick, 'stomp', foe);
  tick.setActive(foe, false);
  launch(tick, fox, BOUNCE_HEIGHT, { cut: true });
  hitStop(tick, 0.06);
}
