import { derived, type Cell, type Entity, type Outlook, copy } from 'tickwright';
import { isPowered } from '../power/power.ts';
import { allMachines, kindOf, Machine, machineName, Machines, type Signature } from './machine.ts';

export type Status = 'running' | 'failing' | 'installing' | 'broken' | 'off' | 'unpowered';

/** A machine, a rack of machines or a rack of racks. Whoever uses one needn't know which. */
export interface ComputeSource {
  readonly entity: Entity;
  readonly name: string;
  readonly cell: Cell;
  readonly status: Status;
  /** Units in a minute, if all were well. */
  readonly capacity: number;
  /** Units in a minute, as things are. */
  readonly output: number;
  /** The share of its capacity that can be expected to get through a day with no fault. */
  readonly reliability: number;
  /** At full load. */
  readonly signature: Signature;
  /** Slots that are still empty. */
  readonly freeSlots: number;
  readonly members: readonly ComputeSource[];
}

export function total<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

function statusOf(world: Outlook, machine: Entity): Status {
  const { state, on } = world.get(machine, Machine);
  if (state === 'installing' || state === 'broken' || isPowered(world, machine)) return state;
  return on ? 'unpowered' : 'off';
}

function describe(world: Outlook, entity: Entity): ComputeSource {
  const kind = kindOf(world, entity);
  const { cell, sanctioned } = world.get(entity, Machine);
  const members = world.childrenOf(entity).map((member) => describe(world, member));
  const status = statusOf(world, entity);
  const pace = status === 'running' ? 1 : status === 'failing' ? Machines.read(world).failingCapacity : 0;
  const capacity = kind.capacity + total(members, (member) => member.capacity);
  const dependable = kind.capacity + total(members, (member) => member.capacity * member.reliability);
  const emitted = (channel: keyof Signature): number =>
    (isPowered(world, entity) && !sanctioned ? kind.signature[channel] : 0) +
    (1 - kind.muffle) * total(members, (member) => member.signature[channel]);
  return {
    entity,
    name: machineName(world, entity),
    cell: copy(cell),
    status,
    capacity,
    output: pace * (kind.capacity + total(members, (member) => member.output)),
    reliability: kind.reliability * (capacity > 0 ? dependable / capacity : 1),
    signature: { power: emitted('power'), heat: emitted('heat'), traffic: emitted('traffic') },
    freeSlots: kind.slots - total(members, (member) => kindOf(world, member.entity).size),
    members,
  };
}

/** Those that stand on the floor, oldest first. The rest are their members. */
export const allSources = derived((world: Outlook): readonly ComputeSource[] =>
  allMachines(world)
    .filter((machine) => world.parentOf(machine) === null)
    .map((machine) => describe(world, machine)),
);

/** A source, and then all that it holds. */
export function flatten(source: ComputeSource): ComputeSource[] {
  return [source, ...source.members.flatMap(flatten)];
}

const byEntity = derived(
  (world: Outlook) =>
    new Map(
      allSources(world)
        .flatMap(flatten)
        .map((source) => [source.entity, source]),
    ),
);

/** Undefined for anything but a machine. */
export function computeSource(world: Outlook, machine: Entity | null): ComputeSource | undefined {
  return machine === null ? undefined : byEntity(world).get(machine);
}
