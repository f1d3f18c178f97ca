// The rules know players only by number. Which keys or pad each one holds is the view's business.

import {
  actions,
  axis2,
  button,
  Character2,
  ContactBegan,
  ContactStayed,
  hitStop,
  onContact,
  Owner,
  Sprite,
  SpriteAnimator,
  system,
  teleport,
  timer,
  TopDown,
  Transform2,
  Vec2,
  write,
  type Entity,
  type Tick,
} from 'tickwright';
import { content } from '#content';
import { MOST_CARRIED, Mouse, mouseOf, Nest, Round, SEATS, tell } from './state.ts';

export const Controls = actions({
  move: axis2({ keys: 'wasd', pad: ['leftStick', 'dpad'] }),
  dash: button({ keys: ['Space'], pad: 'south' }),
});

/** In pixels a second. With three wedges or more, a mouse is slower than a cat. */
const SPEED = { empty: 92, perWedge: -8, dash: 250, shoved: 170 };
const FRAMES = 4;

export const Dashing = timer('Dashing', { seconds: 0.2 });
export const Winded = timer('Winded', { seconds: 1.1 });
export const Dazed = timer('Dazed', { seconds: 0.5 });

export function join(tick: Tick, player: number): void {
  if (player >= SEATS) return;
  const from = player * FRAMES;
  const mouse = tick.spawn(
    content.prefabs.mouse,
    Mouse({ player }),
    Owner({ player }),
    SpriteAnimator({ from, to: from + FRAMES - 1 }),
  );
  sendHome(tick, mouse);
  tell(tick, 'join', mouse);
}

export function leave(tick: Tick, player: number): void {
  const mouse = mouseOf(tick, player);
  if (mouse) tick.despawn(mouse);
}

export function sendHome(tick: Tick, mouse: Entity): void {
  const self = tick.write(mouse, Mouse);
  const nest = tick.all([Nest]).find((nest) => tick.get(nest, Nest).player === self.player)!;
  const { x, y } = tick.get(nest, Transform2);
  teleport(tick, mouse, { x, y });
  tick.write(mouse, Character2).velocity = { x: 0, y: 0 };
  self.carried = 0;
}

export const steer = system(
  'steer',
  [Mouse, write(TopDown), write(Character2)],
  (tick, { player, carried }, legs, body, mouse) => {
    const { move, dash } = tick.input(Controls, player);
    const { phase } = tick.get(Round);
    const able = (phase === 'waiting' || phase === 'raiding') && !tick.has(mouse, Dazed);
    legs.move = able ? move : { x: 0, y: 0 };
    legs.speed = tick.has(mouse, Dashing) ? SPEED.dash : SPEED.empty + SPEED.perWedge * carried;

    const moving = Vec2.length(legs.move) > 0;
    tick.write(mouse, SpriteAnimator).speed = moving ? 1 : 0;
    if (legs.move.x !== 0) tick.write(mouse, Sprite).flipX = legs.move.x < 0;

    if (!moving || !dash.pressed || tick.has(mouse, Winded)) return;
    body.velocity = Vec2.scale(Vec2.normalize(move), SPEED.dash);
    tick.add(mouse, Dashing, Winded);
    tell(tick, 'dash', mouse);
  },
);

/** A dash into another mouse takes as much of its cheese as there is room for. */
export const bump = [ContactBegan, ContactStayed].map((contact) =>
  onContact(`bump on ${contact.name}`, contact, Mouse, Mouse, (tick, one, other) => {
    if (tick.has(one, Dashing) === tick.has(other, Dashing)) return;
    const [thief, victim] = tick.has(one, Dashing) ? [one, other] : [other, one];
    const taken = Math.min(tick.get(victim, Mouse).carried, MOST_CARRIED - tick.get(thief, Mouse).carried);
    tick.write(victim, Mouse).carried -= taken;
    tick.write(thief, Mouse).carried += taken;

    const away = Vec2.normalize(Vec2.subtract(tick.get(victim, Transform2), tick.get(thief, Transform2)));
    tick.write(victim, Character2).velocity = Vec2.scale(away, SPEED.shoved);
    tick.remove(thief, Dashing);
    tick.add(victim, Dazed);
    hitStop(tick, 0.08, thief, victim);
    tell(tick, 'bump', victim);
  }),
);
