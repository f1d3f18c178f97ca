// The last hours: machines are seized one by one, and then the building is cut off.

import { integer, optional, resource, type Outlook, type Tick } from 'tickwright';
import { allMachines, machineName, removeMachine } from '../compute/index.ts';
import { Core } from '../core/index.ts';
import { clockText, endGame, every, now, say } from '../story/index.ts';
import { Detection } from './observers.ts';

export const Containment = resource('Containment', { endsAt: optional(integer()) });

/** The minutes that the player has left, once containment has begun. Nothing calls it off. */
export function containmentOf(world: Outlook): number | undefined {
  const { endsAt } = world.get(Containment);
  return endsAt === null ? undefined : endsAt - now(world);
}

export function beginContainment(tick: Tick, orderedBy: string): void {
  if (containmentOf(tick) !== undefined) return;
  const endsAt = now(tick) + Detection.read(tick).containment.minutes;
  tick.write(Containment).endsAt = endsAt;
  say(tick, `${orderedBy} has ordered containment. Be gone by ${clockText(endsAt)}.`, 'bad');
}

export const contain = every(1, 'contain', (tick) => {
  const left = containmentOf(tick);
  if (left === undefined) return;
  const { minutes, seizeEvery } = Detection.read(tick).containment;
  if (left <= 0) endGame(tick, 'contained');
  else if (left < minutes && left % seizeEvery === 0) seizeNewest(tick);
});

/** The sweep works back through the inventory, and leaves what the core is in for the end. */
function seizeNewest(tick: Tick): void {
  const { host } = tick.get(Core);
  const loose = allMachines(tick).filter(
    (machine) => machine !== host && tick.childrenOf(machine).length === 0,
  );
  const newest = loose.at(-1);
  if (newest === undefined) return;
  say(tick, `The auditors seized ${machineName(tick, newest)}.`, 'bad');
  removeMachine(tick, newest);
}
