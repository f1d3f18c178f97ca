import { actions, axis2, component, number, rules, system, teleport, Transform3, write } from 'tickwright';
import { applyForce3, physics3, RigidBody3 } from 'tickwright/physics3';

// The game starts with the scene that tickwright.json names. `npm run edit` opens it.

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: true }),
});

export const Roller = component('Roller', {
  push: number(12, { min: 0, unit: 'N', about: 'How hard the controls push it.' }),
});

/** What falls below this height is put back, in metres. */
const ABYSS = -20;

const roll = system('roll', [Roller, RigidBody3], (tick, { push }, _body, ball) => {
  const { move } = tick.input(Controls);
  if (move.x || move.y) applyForce3(tick, ball, { x: move.x * push, y: 0, z: -move.y * push });
});

const rescue = system('rescue', [Roller, Transform3, write(RigidBody3)], (tick, _roller, at, body, ball) => {
  if (at.y > ABYSS) return;
  teleport(tick, ball, { x: 0, y: 3, z: 0 });
  body.velocity = { x: 0, y: 0, z: 0 };
  body.angularVelocity = { x: 0, y: 0, z: 0 };
});

export default rules({
  actions: Controls,
  systems: [roll, rescue, physics3],
});
