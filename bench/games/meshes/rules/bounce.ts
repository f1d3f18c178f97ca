import { component, number, Quat, system, Transform3, write, type Addition } from 'tickwright';
import { EDGE, type Motion } from './workload.ts';

export const Drift = component('Drift', { angle: number(), vx: number(), vz: number(), spin: number() });

export function moving({ x, y, z, ...speeds }: Motion, size = 1): [Addition, Addition] {
  const rotation = Quat.fromEuler(0, speeds.angle, 0);
  return [Transform3({ x, y, z, rotation, scale: { x: size, y: size, z: size } }), Drift(speeds)];
}

export const bounce = system('bounce', [write(Transform3), write(Drift)], (_, at, drift) => {
  at.x += drift.vx;
  at.z += drift.vz;
  drift.angle += drift.spin;
  at.rotation.y = Math.sin(drift.angle / 2);
  at.rotation.w = Math.cos(drift.angle / 2);
  if (Math.abs(at.x) > EDGE) drift.vx = -drift.vx;
  if (Math.abs(at.z) > EDGE) drift.vz = -drift.vz;
});
