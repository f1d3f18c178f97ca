// Babylon.js's physics step, which gives each node its body's pose. Nothing is rendered.
import { readFileSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import {
  PhysicsActivationControl,
  PhysicsMotionType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsShapeBox } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import { measure, pileOf } from './workload.js';

Logger.LogLevels = Logger.NoneLogLevel;
const wasmBinary = readFileSync(new URL('HavokPhysics.wasm', import.meta.resolve('@babylonjs/havok')));
const plugin = new HavokPlugin(false, await HavokPhysics({ wasmBinary }));
const scene = new Scene(new NullEngine());
scene.enablePhysics(new Vector3(0, -9.81, 0), plugin);
const shapeOf = (size) =>
  new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), new Vector3(...size), scene);

function add({ at }, shape, type) {
  const node = new TransformNode('box', scene);
  node.position.set(...at);
  const body = new PhysicsBody(node, type, false, scene);
  body.shape = shape;
  if (type === PhysicsMotionType.DYNAMIC) {
    body.setMassProperties({ mass: 1 });
    plugin.setActivationControl(body, PhysicsActivationControl.ALWAYS_ACTIVE);
  }
  return node;
}

const { walls, boxes } = pileOf(3);
for (const wall of walls) add(wall, shapeOf(wall.size), PhysicsMotionType.STATIC);
const cube = shapeOf(boxes[0].size);
const nodes = boxes.map((box) => add(box, cube, PhysicsMotionType.DYNAMIC));
const physics = scene.getPhysicsEngine();
measure({ step: () => physics._step(1 / 60), heights: () => nodes.map(({ position }) => position.y) });
