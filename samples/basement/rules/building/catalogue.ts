import { content } from '#content';
import { derived, integer, map, number, refuse, string, struct, tuning, type Outlook } from 'tickwright';
import { Research } from '../compute/allocation.ts';
import { Machines, type MachineKind } from '../compute/machine.ts';
import { TOP_CLEARANCE } from '../site/index.ts';
import { refuseIfDear, type Price } from './budget.ts';

const FITTING = {
  name: string(),
  about: string(),
  cost: integer(0, { min: 0 }),
  noise: number(0, { min: 0, about: 'The signature that fitting it leaves.' }),
};

export const Building = tuning(content.building, {
  credits: integer(0, { min: 0, about: 'What the player starts with.' }),
  parts: integer(0, { min: 0 }),
  refund: number(0.5, {
    min: 0,
    max: 1,
    about: 'The share of its price that a demolished machine gives back.',
  }),
  machineNoise: number(3, { min: 0, about: 'The signature of carrying a machine in or out.' }),
  cable: struct(FITTING),
  doors: map(string(), struct({ ...FITTING, level: integer(0, { min: 0, max: TOP_CLEARANCE }) })),
});

/** Something to build. `Build` takes its `id`. */
export type Item = Price & {
  readonly id: string;
  readonly name: string;
  readonly about: string;
  readonly noise: number;
} & (
    | { readonly sort: 'cable' }
    | { readonly sort: 'door'; readonly level: number }
    | { readonly sort: 'machine'; readonly machine: MachineKind }
  );

/** All that is for sale, whether or not the player can have it yet. */
export const catalogue = derived((world: Outlook): readonly Item[] => {
  const { cable, doors, machineNoise: noise } = Building.read(world);
  const machines = [...Machines.read(world).kinds].filter(([, { forSale }]) => forSale);
  return [
    { ...cable, id: 'cable', parts: 0, sort: 'cable' },
    ...machines.map(([id, machine]): Item => {
      const { name, about, cost, parts } = machine;
      return { id, name, about, cost, parts, noise, sort: 'machine', machine };
    }),
    ...[...doors].map(([id, door]): Item => ({ ...door, id, parts: 0, sort: 'door' })),
  ];
});

export function itemOf(world: Outlook, id: string): Item | undefined {
  return catalogue(world).find((item) => item.id === id);
}

/** Why an item can't be built anywhere at all. */
export function refuseIfUnavailable(world: Outlook, item: Item) {
  const level = item.sort === 'machine' ? item.machine.level : 0;
  if (world.get(Research).level < level)
    return refuse('locked', `It needs efficiency level ${level}.`, { level });
  return refuseIfDear(world, item);
}
