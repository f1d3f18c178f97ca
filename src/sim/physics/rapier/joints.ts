import { clamp, PI } from '../../../core/math/index.ts';
import { X, type Pose } from '../placing.ts';
import { ENDLESS } from './shapes.ts';
import type { Solver } from './solver.ts';

export type JointType = 'fixed' | 'hinge' | 'slider' | 'rope' | 'spring' | 'ball';

/** The second body moves against the first. A hinge, a slider and a ball's twist go by the frames' X axes. */
export interface JointPlan {
  readonly type: JointType;
  readonly bodies: readonly [number, number];
  readonly frames: readonly [Pose, Pose];
  /** The least and the most for each free axis, in order. */
  readonly limits: readonly (readonly [number, number])[];
  readonly length: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly collide: boolean;
}

export interface Drive {
  readonly target: number;
  readonly speed: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly maxForce: number;
}

export function addJoint(solver: Solver, plan: JointPlan): number {
  const { rapier, joints } = solver;
  const { wasm } = rapier;
  return rapier.scope(() => {
    const [a, b] = plan.frames.map(({ position }) => rapier.vector(position)) as [number, number];
    const [turnA, turnB] = plan.frames.map(({ rotation }) => rapier.rotation(rotation)) as [number, number];
    const description = {
      fixed: () => wasm.rawgenericjoint_fixed(a, turnA, b, turnB),
      hinge: () => wasm.rawgenericjoint_revolute(a, b, rapier.vector(X)),
      slider: () => wasm.rawgenericjoint_prismatic(a, b, rapier.vector(X), false, 0, 0),
      rope: () => wasm.rawgenericjoint_rope(plan.length, a, b),
      spring: () => wasm.rawgenericjoint_spring(plan.length, plan.stiffness, plan.damping, a, b),
      ball: () => wasm.rawgenericjoint_spherical(a, b),
    }[plan.type]();
    const joint = wasm.rawimpulsejointset_createJoint(
      joints,
      rapier.hold('genericjoint', description),
      ...plan.bodies,
      true,
    );
    wasm.rawimpulsejointset_jointSetLocalFrame1(joints, joint, a, turnA);
    wasm.rawimpulsejointset_jointSetLocalFrame2(joints, joint, b, turnB);
    wasm.rawimpulsejointset_jointSetContactsEnabled(joints, joint, plan.collide);
    freeAxes(solver, plan.type).forEach((axis, nth) => {
      const [min, max] = plan.limits[nth]!;
      // Rapier takes a whole turn or more as no limit, on either side.
      const end = plan.type === 'slider' ? ENDLESS : PI;
      if (min > -end || max < end)
        wasm.rawimpulsejointset_jointSetLimits(
          joints,
          joint,
          axis,
          clamp(min, -end, end),
          clamp(max, -end, end),
        );
    });
    return joint;
  });
}

/** `drives` has one for each free axis, in order. */
export function driveJoint(solver: Solver, joint: number, type: JointType, drives: readonly Drive[]): void {
  const { rapier, joints } = solver;
  freeAxes(solver, type).forEach((axis, nth) => {
    const { target, speed, stiffness, damping, maxForce } = drives[nth]!;
    rapier.wasm.rawimpulsejointset_jointConfigureMotor(
      joints,
      joint,
      axis,
      target,
      speed,
      stiffness,
      damping,
    );
    rapier.wasm.rawimpulsejointset_jointSetMotorMaxForce(joints, joint, axis, Math.min(maxForce, ENDLESS));
  });
}

/** It may have gone already, with one of its bodies. */
export function removeJoint({ rapier: { wasm }, joints }: Solver, joint: number): void {
  if (wasm.rawimpulsejointset_contains(joints, joint)) wasm.rawimpulsejointset_remove(joints, joint, true);
}

/** Rapier numbers the axes of travel first, and then those of rotation. */
function freeAxes({ rapier: { build } }: Solver, type: JointType): number[] {
  if (type === 'ball') return [3, 4, 5];
  if (type === 'hinge') return [build.axes];
  return type === 'slider' ? [0] : [];
}
