import { command, refuse, type Cell, type Entity, type Outlook } from 'tickwright';
import { kindOf, machineAt, machineName, removeMachine } from '../compute/machine.ts';
import { computeSource, flatten } from '../compute/sources.ts';
import { Core, refuseIfFatal } from '../core/index.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { hasCable, setCable } from '../power/power.ts';
import { CELL, isSameCell, Place, setTile } from '../site/index.ts';
import { refuseIfOver } from '../story/index.ts';
import { Budget } from './budget.ts';
import { FittedDoor, fittedDoorAt, refuseIfUnknown } from './build.ts';
import { Building } from './catalogue.ts';

export type Demolition = { readonly name: string; readonly refund: number } & (
  | { readonly sort: 'cable' }
  | { readonly sort: 'machine' | 'door'; readonly entity: Entity }
);

/** What `Demolish` would take from a cell: a rack's last machine but the host, then the rack, the cable and the door. */
export function demolitionAt(world: Outlook, cell: Cell): Demolition | undefined {
  const { refund, cable } = Building.read(world);
  const source = computeSource(world, machineAt(world, cell));
  if (source) {
    const leaves = flatten(source)
      .filter(({ members }) => members.length === 0)
      .reverse();
    const { entity } = leaves.find((leaf) => leaf.entity !== world.get(Core).host) ?? leaves[0]!;
    const name = machineName(world, entity);
    return { sort: 'machine', entity, name, refund: Math.floor(kindOf(world, entity).cost * refund) };
  }
  if (hasCable(world, cell)) return { sort: 'cable', name: cable.name, refund: 0 };
  const door = fittedDoorAt(world, cell);
  return door === null ? undefined : { sort: 'door', entity: door, name: 'Door', refund: 0 };
}

function refuseIfInUse(world: Outlook, door: Cell) {
  const isInUse = world.all([Place]).some((walker) => isSameCell(world.get(walker, Place), door));
  return isInUse ? refuse('in-use', 'Someone is in the doorway.') : undefined;
}

export const Demolish = command('demolish', CELL, {
  check(world, cell) {
    const refusal = refuseIfOver(world) ?? refuseIfUnknown(world, cell);
    if (refusal) return refusal;
    const target = demolitionAt(world, cell);
    if (!target) return refuse('nothing-there', 'There is nothing of yours to remove.');
    if (target.sort === 'door') return refuseIfInUse(world, cell);
    return refuseIfFatal(world, target.sort === 'cable' ? { cut: cell } : { removed: target.entity });
  },
  run(tick, cell) {
    const target = demolitionAt(tick, cell)!;
    const { cable, machineNoise } = Building.read(tick);
    const size = target.sort === 'cable' ? cable.noise : machineNoise;
    leaveSignature(tick, { channel: 'physical', size, cell, cause: 'things going missing' });
    tick.write(Budget).credits += target.refund;
    if (target.sort === 'cable') return setCable(tick, cell, false);
    if (target.sort === 'machine') return removeMachine(tick, target.entity);
    const { was, level } = tick.get(target.entity, FittedDoor);
    setTile(tick, cell, was, level);
    tick.despawn(target.entity);
  },
});
