import { Vec3 } from 'tickwright';

/** As the rules' `start` sets it. */
const GRAVITY = 20;
const STEPS = 32;

/** Seconds until a fighter that leaves a pad at this upward speed is level with it again. */
export const airTimeOf = (upward: number): number => Math.max(0, (2 * upward) / GRAVITY);

export const apexOf = (upward: number): number => Math.max(0, upward) ** 2 / (2 * GRAVITY);

/** The path of one who doesn't steer. */
export function flightOf(from: Vec3, velocity: Vec3): Vec3[] {
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const time = (airTimeOf(velocity.y) * step) / STEPS;
    const at = Vec3.add(from, Vec3.scale(velocity, time));
    return { ...at, y: at.y - (GRAVITY * time * time) / 2 };
  });
}
