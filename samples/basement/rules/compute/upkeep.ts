// What machines do when left alone: arrive, wear out, and give themselves away.

import { derived, type Outlook } from 'tickwright';
import { leaveSignature } from '../detection/signatures.ts';
import { isPowered } from '../power/power.ts';
import { roomAt, type Room } from '../site/index.ts';
import { clockText, DAY, every, HOUR, now, say } from '../story/index.ts';
import { computeOf } from './allocation.ts';
import { allMachines, EMISSIONS, kindOf, Machine, machineName, Machines } from './machine.ts';
import { allSources, total, type ComputeSource } from './sources.ts';

const MINUTES_BETWEEN_EMISSIONS = 10;

const changing = derived((world: Outlook) =>
  allMachines(world).filter((machine) =>
    ['installing', 'failing'].includes(world.get(machine, Machine).state),
  ),
);

export const comeDue = every(1, 'comeDue', (tick) => {
  for (const entity of changing(tick)) {
    if (tick.get(entity, Machine).dueAt > now(tick)) continue;
    const machine = tick.write(entity, Machine);
    const name = machineName(tick, entity);
    machine.state = machine.state === 'installing' ? 'running' : 'broken';
    if (machine.state === 'broken') say(tick, `${name} has broken down.`, 'bad');
    else if (isPowered(tick, entity)) say(tick, `${name} is running.`, 'good');
    else say(tick, `${name} is installed, but has no power.`, 'warn');
  }
});

export const wear = every(HOUR, 'wear', (tick) => {
  const running = allMachines(tick).filter(
    (each) => isPowered(tick, each) && tick.get(each, Machine).state === 'running',
  );
  for (const machine of running) {
    if (tick.stream('wear').next() < kindOf(tick, machine).reliability ** (HOUR / DAY)) continue;
    const dueAt = now(tick) + Machines.read(tick).failingMinutes;
    Object.assign(tick.write(machine, Machine), { state: 'failing', dueAt });
    say(tick, `${machineName(tick, machine)} is failing. Repair it by ${clockText(dueAt)}.`, 'warn');
  }
});

const sourcesByRoom = derived((world: Outlook) => {
  const rooms = new Map<Room | undefined, ComputeSource[]>();
  for (const source of allSources(world)) {
    const room = roomAt(world, source.cell);
    rooms.set(room, [...(rooms.get(room) ?? []), source]);
  }
  return [...rooms.values()];
});

export const emit = every(MINUTES_BETWEEN_EMISSIONS, 'emit', (tick) => {
  const compute = computeOf(tick);
  const idle = compute.total > 0 ? compute.idle / compute.total : 1;
  const scale = (1 - idle * (1 - Machines.read(tick).idleSignature)) * (MINUTES_BETWEEN_EMISSIONS / HOUR);
  for (const sources of sourcesByRoom(tick)) {
    for (const channel of EMISSIONS) {
      const size = scale * total(sources, ({ signature }) => signature[channel]);
      if (size > 0)
        leaveSignature(tick, { channel, size, cell: sources[0]!.cell, cause: 'unlisted machines' });
    }
  }
});
