// The same builds as ours, stepped through their own package, with no events and no pose read.
import { measure, pileOf } from './workload.js';

const axes = Number(process.argv[2]);
const { default: Rapier } = await import(
  axes === 3 ? '@dimforge/rapier3d-simd-compat' : '@dimforge/rapier2d-compat'
);
await Rapier.init();
const world = new Rapier.World({ x: 0, y: -9.81, z: 0 });

function add({ at, size }, description) {
  const body = world.createRigidBody(description.setTranslation(...at.slice(0, axes)));
  world.createCollider(Rapier.ColliderDesc.cuboid(...size.map((length) => length / 2)), body);
  return body;
}

const { walls, boxes } = pileOf(axes);
for (const wall of walls) add(wall, Rapier.RigidBodyDesc.fixed());
const bodies = boxes.map((box) => add(box, Rapier.RigidBodyDesc.dynamic().setCanSleep(false)));
measure({ step: () => world.step(), heights: () => bodies.map((body) => body.translation().y) });
