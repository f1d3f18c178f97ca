import type { Cell, Outlook } from 'tickwright';
import {
  Build,
  catalogue,
  Demolish,
  demolitionAt,
  refuseIfUnavailable,
  type Item,
} from '../rules/building/index.ts';
import { price } from './figures.ts';
import { action, type Action } from './shape.ts';

/** What the cursor can hold. */
export interface Tool {
  readonly key: string;
  readonly label: string;
  readonly cost?: string;
  readonly detail: string;
  /** Why it can't be used anywhere at present. */
  readonly refusal?: string;
  at(cell: Cell): Action;
}

export const DEMOLISH = 'demolish';

function describe(item: Item): string {
  if (item.sort !== 'machine' || item.machine.capacity === 0) return item.about;
  return `${item.about} ${item.machine.capacity} units for ${item.machine.draw} W.`;
}

export function toolsOf(world: Outlook): Tool[] {
  const items = catalogue(world).map((item): Tool => ({
    key: item.id,
    label: item.name,
    cost: price(item),
    detail: describe(item),
    refusal: refuseIfUnavailable(world, item)?.message,
    at: ({ column, row }) =>
      action(world, `Build ${item.name.toLowerCase()}`, Build, { item: item.id, column, row }, price(item)),
  }));
  const demolish: Tool = {
    key: DEMOLISH,
    label: 'Demolish',
    detail: 'Takes out a machine, cable or door.',
    at({ column, row }) {
      const { name = '', refund = 0 } = demolitionAt(world, { column, row }) ?? {};
      return action(
        world,
        `Demolish ${name}`.trim(),
        Demolish,
        { column, row },
        refund > 0 ? `+$${refund}` : undefined,
      );
    },
  };
  return [...items, demolish];
}

/** The cells of a drag after `from`. It goes a side at a time, so that a quick or slanting one leaves no gap in a cable. */
export function* runBetween(from: Cell, to: Cell): Iterable<Cell> {
  let { column, row } = from;
  while (column !== to.column) yield { column: (column += Math.sign(to.column - column)), row };
  while (row !== to.row) yield { column, row: (row += Math.sign(to.row - row)) };
}
