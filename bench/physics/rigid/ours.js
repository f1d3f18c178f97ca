import { Collider2, rules, Transform2, Transform3 } from 'tickwright';
import { startHeadless } from 'tickwright/headless';
import { physics2, RigidBody2 } from 'tickwright/physics2';
import { Collider3, physics3, RigidBody3 } from 'tickwright/physics3';
import { measure, pileOf } from './workload.js';

const axes = Number(process.argv[2]);
const [Transform, Body, physics] =
  axes === 3 ? [Transform3, RigidBody3, physics3] : [Transform2, RigidBody2, physics2];
const parts = ({ at: [x, y, z], size: [width, height, depth] }) =>
  axes === 3
    ? [Transform3({ x, y, z }), Collider3({ width, height, depth })]
    : [Transform2({ x, y }), Collider2({ width, height })];

const pile = rules({
  start(tick) {
    const { walls, boxes } = pileOf(axes);
    for (const wall of walls) tick.spawn(...parts(wall));
    for (const box of boxes) tick.spawn(...parts(box), Body({ canSleep: false }));
  },
  systems: [physics],
});
const game = await startHeadless({
  id: 'pile',
  tickRate: 60,
  rules: pile,
  manifest: { assets: {} },
  files: {},
});
measure({
  step: () => game.step(),
  heights: () => game.world.all([Body]).map((box) => game.world.get(box, Transform).y),
});
