import { collide, loadScene, rules } from 'tickwright';
import { content } from '#content';
import { Cat } from './cats.ts';
import { cheese } from './cheese.ts';
import { invariants } from './invariants.ts';
import { Match } from './match.ts';
import { bump, Controls, join, leave, steer } from './mice.ts';

export default rules({
  actions: Controls,
  layers: ['mouse', 'thing'],
  start(tick) {
    loadScene(tick, content.pantry);
    tick.spawn(Match);
  },
  join,
  leave,
  systems: [Match, steer, Cat, collide, ...bump, ...cheese],
  invariants,
});
