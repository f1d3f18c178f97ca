// The camera turns in the frame in which the mouse moves. The tick is told afterwards, through an action.
import {
  Camera3,
  childOf,
  clamp,
  Color,
  damp,
  Material,
  Mesh,
  Quat,
  Transform3,
  Vec3,
  wrapAngle,
  type Entity,
} from 'tickwright';
import { RigidCharacter3 } from 'tickwright/physics3';
import type { Frame3 } from 'tickwright/view';
import { content } from '#content';
import { EYE_HEIGHT, STEEPEST } from '../rules/fighters.ts';
import { Launched, Shot } from '../rules/weapons.ts';
import { coatOf, type Me } from './look.ts';

/** Radians for each pixel that the mouse moves, and for each second of a stick's full push. */
const [MOUSE_TURN, STICK_TURN] = [0.0022, 3.2];
const DEADZONE = 0.15;
const HOLD = { x: 0.27, y: -0.25, z: -0.62 };

export function openEyes(frame: Frame3, me: Me): void {
  const { devices, controls, game } = frame;
  const camera = frame.spawn(
    Transform3,
    Camera3({ fieldOfView: 1.2, firstPersonFieldOfView: 1, near: 0.08 }),
  );
  const rifle = frame.spawn(
    childOf(camera),
    Transform3(HOLD),
    Mesh({ model: content.models.rifle, firstPerson: true, castShadows: false }),
    Material({ shader: content.hull }),
  );
  let [yaw, pitch, kick] = [0, 0, 0];
  let life: Entity | undefined;

  function turn(less: 'Left' | 'Down', more: 'Right' | 'Up'): number {
    const along = (control: 'motion' | 'rightStick' | 'rightDrag') =>
      devices.value(`${control}${more}`) - devices.value(`${control}${less}`);
    const push = along('rightStick') + along('rightDrag');
    // Squared, so that a small push aims finely.
    const stick = Math.abs(push) > DEADZONE ? push * Math.abs(push) * STICK_TURN * frame.dt : 0;
    return stick + (devices.mouse.lock === 'locked' ? along('motion') * MOUSE_TURN : 0);
  }

  function lookOut(fighter: Entity) {
    const { x, y, z } = frame.poseOf3(fighter)!;
    if (life !== fighter) {
      // A new life starts by facing the middle.
      [life, yaw, pitch] = [fighter, Math.atan2(x, z), 0];
    }
    yaw = wrapAngle(yaw - turn('Left', 'Right'));
    pitch = clamp(pitch + turn('Down', 'Up'), -STEEPEST, STEEPEST);
    controls.set('look', { x: yaw, y: pitch });
    frame.add(camera, Transform3({ x, y: y + EYE_HEIGHT, z, rotation: Quat.fromEuler(pitch, yaw, 0) }));

    const { velocity, grounded } = game.get(fighter, RigidCharacter3);
    const sway = grounded ? 0.001 * Vec3.length(velocity) : 0;
    kick = damp(kick, 0, 14, frame.dt);
    const shift = { x: sway * Math.sin(frame.time * 6), y: sway * Math.sin(frame.time * 12), z: 0.05 * kick };
    frame.add(
      rifle,
      Transform3({ ...Vec3.add(HOLD, shift), rotation: Quat.fromEuler(0.07 * kick, 0.04, 0) }),
    );
  }

  function circle() {
    const rotation = Quat.fromEuler(-0.36, 0.6 + frame.time * 0.06, 0);
    frame.add(camera, Transform3({ ...Vec3.rotate({ x: 0, y: 1, z: 30 }, rotation), rotation }));
  }

  frame.subscribe(Shot, ({ by }) => void (kick += by === me.contender ? 0.6 : 0));
  frame.subscribe(Launched, ({ by }) => void (kick += by === me.contender ? 2.5 : 0));
  frame.subscribe(
    () => coatOf(frame, me.contender),
    (tint) => void (frame.write(rifle, Mesh).tint = Color.parse(tint)),
  );
  frame.eachFrame(() => {
    if (devices.pressed('mouseLeft')) devices.mouse.requestLock();
    if (me.fighter) lookOut(me.fighter);
    else circle();
    frame.write(rifle, Mesh).visible = me.fighter !== undefined;
  });
}
