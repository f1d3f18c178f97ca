import {
  component,
  damp,
  lerpAngle,
  moveToward,
  number,
  onBone,
  Quat,
  stateMachine,
  system,
  Transform3,
  trigger,
  Vec2,
  write,
  type Tick,
} from 'tickwright';
import { content } from '#content';
import { Controls } from './controls.ts';
import { footingAt, pathAt } from './island.ts';
import { lantern } from './lanterns.ts';
import { Outdoors } from './study.ts';

export const WALK = 1.8;
export const RUN = 4.2;
const ACCELERATION = 14;

export const Keeper = component('Keeper', { heading: number(-0.6, { unit: 'rad' }) });

const gait = [
  { clip: 'Idle', x: 0 },
  { clip: 'Walk', x: WALK },
  { clip: 'Run', x: RUN },
];

export const Moves = stateMachine('Moves', {
  parameters: { pace: number(0, { unit: 'm/s' }), wave: trigger() },
  states: { roam: { clip: gait, x: 'pace' }, wave: { clip: 'Wave', loop: false } },
  transitions: [
    { from: 'roam', to: 'wave', on: 'wave', when: ({ pace }) => pace === 0 },
    { from: 'wave', to: 'roam', when: ({ pace }) => pace > 0 },
    { from: 'wave', to: 'roam', atEnd: true },
  ],
});

export function spawnKeeper(tick: Tick) {
  const spot = pathAt(0.36);
  const keeper = tick.spawn(
    content.keeper,
    Outdoors,
    Keeper,
    Moves,
    Transform3({ ...spot, y: footingAt(spot)! }),
  );
  tick.write(keeper, Transform3).rotation = Quat.fromEuler(0, tick.get(keeper, Keeper).heading, 0);
  const light = { intensity: 3, range: 5, castShadows: true };
  tick.spawn(onBone(tick, keeper, 'rightHand'), ...lantern('#ffc56a', { y: -0.2, z: 0.03 }, 0.22, light));
}

export const walk = system(
  'walk',
  [write(Keeper), write(Moves), write(Transform3)],
  (tick, keeper, moves, at) => {
    const { move, bearing, run, wave } = tick.input(Controls);
    const push = Vec2.length(move);
    if (wave.pressed) moves.wave = true;
    moves.pace = moveToward(moves.pace, push * (run.down ? RUN : WALK), ACCELERATION * tick.dt);
    if (push > 0) keeper.heading = lerpAngle(keeper.heading, bearing + Math.atan2(move.x, -move.y), 0.2);
    Quat.fromEuler(0, keeper.heading, 0, at.rotation);

    // One axis at a time, so that the keeper slides along a wall or the shore.
    const x = at.x + Math.sin(keeper.heading) * moves.pace * tick.dt;
    if (footingAt({ x, z: at.z }) !== null) at.x = x;
    const z = at.z + Math.cos(keeper.heading) * moves.pace * tick.dt;
    if (footingAt({ x: at.x, z }) !== null) at.z = z;
    at.y = damp(at.y, footingAt(at) ?? at.y, 25, tick.dt);
  },
);
