import { rules, runTimers, system, type Tick } from 'tickwright';
import { Gravity3, physics3, ragdolls } from 'tickwright/physics3';
import { Controls } from './controls.ts';
import { pump, spawnCourse } from './course.ts';
import { recover, spawnDummies, topple } from './dummies.ts';
import { barge, rouse, spawnHero, steer, struck, throwBall, weighDown } from './hero.ts';
import { Piece } from './pieces.ts';
import { keepTime, passGate, Race, sink } from './race.ts';

function setUp(tick: Tick) {
  tick.despawnAll([Piece]);
  tick.reset(Race);
  // Twice the Earth's, since a true fall looks floaty from behind a runner.
  tick.write(Gravity3).y = -20;
  spawnCourse(tick);
  spawnDummies(tick);
  spawnHero(tick);
}

const restart = system('restart', (tick) => {
  if (tick.input(Controls).restart.pressed) setUp(tick);
});

export default rules({
  actions: Controls,
  start: setUp,
  systems: [
    [restart, steer, throwBall, weighDown, pump, runTimers],
    physics3,
    [struck, barge, topple, passGate, sink, recover, rouse, keepTime],
    ragdolls,
  ],
});
