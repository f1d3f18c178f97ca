import {
  Character2,
  collide,
  loadScene,
  online,
  predict,
  replicate,
  rules,
  Sprite,
  SpriteAnimator,
  TopDown,
  Transform2,
} from 'tickwright';
import { content } from '#content';
import { Cat } from './cats.ts';
import { cheese } from './cheese.ts';
import { invariants } from './invariants.ts';
import { Match } from './match.ts';
import { bump, Controls, Dashing, Dazed, join, leave, steer, Winded } from './mice.ts';
import { Happened, Mouse, Round, SEATS } from './state.ts';

export default rules({
  actions: Controls,
  layers: ['mouse', 'thing'],
  start(tick) {
    loadScene(tick, content.pantry);
    tick.spawn(Match);
  },
  join,
  leave,
  // Online, a mouse answers its own player at once. Cats, robberies and cheese are the server's to decide.
  systems: [Match, predict([steer]), Cat, predict([collide]), ...bump, ...cheese],
  online: online({
    seats: SEATS,
    replicate: [
      replicate(Transform2, { precision: { x: 0.125, y: 0.125, scaleX: 0.02, scaleY: 0.02 } }),
      Sprite,
      SpriteAnimator,
      Mouse,
      Dazed,
      Round,
      Happened,
      // Only the mood is shown, and where a cat means to go is its secret.
      replicate(Cat, { ownerOnly: ['rest', 'goal', 'step'] }),
      replicate(Character2, { to: 'owner' }),
      replicate(TopDown, { to: 'owner' }),
      replicate(Dashing, { to: 'owner' }),
      replicate(Winded, { to: 'owner' }),
    ],
  }),
  invariants,
});
