import { invariant } from 'tickwright';
import { isPowered } from '../power/power.ts';
import { computeOf, USES } from './allocation.ts';
import { allMachines, kindOf, Machine } from './machine.ts';
import { allSources, flatten, total } from './sources.ts';

const ROUNDING = 1e-9;

export const computeInvariants = [
  invariant('all compute is accounted for', (world) => {
    const compute = computeOf(world);
    const parts = [compute.overhead, compute.idle, ...USES.map((use) => compute[use])];
    return (
      parts.every((part) => part >= 0) && Math.abs(total(parts, (part) => part) - compute.total) < ROUNDING
    );
  }),
  invariant('compute comes only from machines with power', (world) => {
    const powered = allMachines(world).filter((machine) => isPowered(world, machine));
    const most = total(powered, (machine) => kindOf(world, machine).capacity);
    return total(allSources(world), ({ output }) => output) <= most + ROUNDING;
  }),
  invariant('each machine counts once, and no rack is overfull', (world) => {
    const sources = allSources(world).flatMap(flatten);
    return sources.length === world.count([Machine]) && sources.every(({ freeSlots }) => freeSlots >= 0);
  }),
];
