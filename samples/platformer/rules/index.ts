import { animate, collide, Gravity2, group, rules, runTimers } from 'tickwright';
import { foes, Patrol } from './foes.ts';
import { Controls, mortality, pose, steer } from './fox.ts';
import { invariants } from './invariants.ts';
import { Crumble, Crusher, Gate, Shuttle } from './machines.ts';
import { Bell, Berry, Button, Lantern, Spring } from './props.ts';
import { begin, clock, LEVEL, Play } from './run.ts';

export default rules({
  actions: Controls,
  layers: ['fox', 'foe', 'thing'],
  setup: { level: LEVEL },
  commands: [Play],
  start(tick, { level }) {
    tick.write(Gravity2).y = -900;
    begin(tick, level);
  },
  systems: [
    // Whatever can be stood on moves before `collide`, which then carries its riders.
    group('move', [steer, Patrol, Shuttle, Crumble, Crusher, Gate, runTimers, collide]),
    group('meet', [Berry, Spring, Button, Lantern, Bell, ...foes, ...mortality]),
    group('show', [pose, animate, clock]),
  ],
  invariants,
});
