import { boolean, command, entity, refuse, type Entity, type Outlook } from 'tickwright';
import { pay, refuseIfDear, type Price } from '../building/budget.ts';
import { Building } from '../building/catalogue.ts';
import { refuseIfFatal } from '../core/host.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { refuseIfOver, say } from '../story/index.ts';
import { kindOf, Machine, machineName, Machines, refuseIfNoMachine } from './machine.ts';

export function repairPrice(world: Outlook, machine: Entity): Price {
  return { cost: Math.ceil(kindOf(world, machine).cost * Machines.read(world).repairShare), parts: 0 };
}

export const Repair = command(
  'repair',
  { machine: entity() },
  {
    check(world, { machine }) {
      const refusal = refuseIfOver(world) ?? refuseIfNoMachine(world, machine);
      if (refusal) return refusal;
      const { state } = world.get(machine!, Machine);
      if (state !== 'failing' && state !== 'broken') return refuse('sound', 'It needs no repair.');
      return refuseIfDear(world, repairPrice(world, machine!));
    },
    run(tick, { machine }) {
      pay(tick, repairPrice(tick, machine!));
      const repaired = tick.write(machine!, Machine);
      repaired.state = 'running';
      const size = Building.read(tick).machineNoise;
      if (!repaired.sanctioned)
        leaveSignature(tick, { channel: 'physical', size, cell: repaired.cell, cause: 'a repair' });
      say(tick, `${machineName(tick, machine!)} is repaired.`, 'good');
    },
  },
);

/** A machine that is off draws nothing and gives nothing away. */
export const Switch = command(
  'switch',
  { machine: entity(), on: boolean() },
  {
    check: (world, { machine, on }) =>
      refuseIfOver(world) ??
      refuseIfNoMachine(world, machine) ??
      (on ? undefined : refuseIfFatal(world, { stopped: machine })),
    run(tick, { machine, on }) {
      tick.write(machine!, Machine).on = on;
    },
  },
);
