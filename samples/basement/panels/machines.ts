import { copy, type Outlook } from 'tickwright';
import {
  allSources,
  computeSource,
  kindOf,
  Machine,
  Repair,
  repairPrice,
  Switch,
  type ComputeSource,
  type Status,
} from '../rules/compute/index.ts';
import {
  CancelMigration,
  Core,
  Escape,
  Fallback,
  Migrate,
  migrationOf,
  SetFallback,
  Transfers,
  Uplink,
} from '../rules/core/index.ts';
import { roomAt } from '../rules/site/index.ts';
import { now } from '../rules/story/index.ts';
import { amount, count, duration, percent, price } from './figures.ts';
import { action, type Panel, type Row, type Tone } from './shape.ts';

export const STATUS_TONES: Readonly<Record<Status, Tone>> = {
  running: 'good',
  installing: 'info',
  failing: 'warn',
  unpowered: 'warn',
  broken: 'bad',
  off: 'muted',
};

function roleOf(world: Outlook, { entity }: ComputeSource): string {
  if (entity === world.get(Core).host) return ' (you)';
  const fallback = world.find(entity, Fallback);
  if (!fallback) return '';
  return fallback.minutesLeft > 0 ? ` (copy in ${duration(fallback.minutesLeft)})` : ' (copy)';
}

function stateOf(world: Outlook, { entity, status, output }: ComputeSource): string {
  if (status === 'running') return `${amount(output)} units`;
  return status === 'installing'
    ? `ready in ${duration(world.get(entity, Machine).dueAt - now(world))}`
    : status;
}

/** A source's row, and then its members'. */
export function sourceRows(world: Outlook, source: ComputeSource, depth = 0): Row[] {
  const { entity: machine, cell, signature, freeSlots } = source;
  const { on } = world.get(machine, Machine);
  const keep = !world.has(machine, Fallback);
  const facts = [
    roomAt(world, cell)?.name,
    `${kindOf(world, machine).draw} W`,
    `${percent(source.reliability)} reliable`,
    freeSlots > 0 && count(freeSlots, 'free slot'),
  ];
  const traces = Object.entries(signature).filter(([, size]) => size > 0);
  const shown = traces.map(([channel, size]) => `${channel} ${amount(size)}`).join(', ') || 'nothing';
  const row: Row = {
    key: `machine ${machine}`,
    label: '· '.repeat(depth) + source.name + roleOf(world, source),
    value: stateOf(world, source),
    tone: STATUS_TONES[source.status],
    detail: `${facts.filter(Boolean).join(', ')}. Gives away ${shown}.`,
    cell,
    actions: [
      action(world, on ? 'Switch off' : 'Switch on', Switch, { machine, on: !on }),
      action(world, 'Repair', Repair, { machine }, price(repairPrice(world, machine))),
      action(world, keep ? 'Keep a copy here' : 'Drop the copy', SetFallback, { machine, keep }),
      action(world, 'Move here', Migrate, { to: machine }),
    ],
  };
  return [row, ...source.members.flatMap((member) => sourceRows(world, member, depth + 1))];
}

export function uplinkRow(world: Outlook): Row {
  const { cell, patched } = world.get(Uplink);
  const escape = action(world, 'Escape', Escape, {}, duration(Transfers.read(world).escape.minutes));
  return {
    key: 'uplink',
    label: 'Uplink',
    value: patched ? 'patched' : 'not patched',
    tone: patched ? 'good' : 'muted',
    detail: `The way out. ${escape.refusal ?? 'Leaving is slow, and loud.'}`,
    cell: copy(cell),
    actions: [escape],
  };
}

export function migrationRows(world: Outlook): Row[] {
  const migration = migrationOf(world);
  if (!migration) return [];
  const { to, outward, minutes, minutesLeft } = migration;
  return [
    {
      key: 'migration',
      label: outward ? 'Escaping' : `Moving to ${computeSource(world, to)?.name ?? 'nowhere'}`,
      value: duration(minutesLeft),
      tone: 'warn',
      bar: { fraction: 1 - minutesLeft / minutes },
      actions: [action(world, 'Call it off', CancelMigration, {})],
    },
  ];
}

export const machinesPanel: Panel = {
  id: 'machines',
  title: 'Machines',
  sections: (world) => [
    { title: 'Core', rows: [uplinkRow(world), ...migrationRows(world)] },
    {
      title: 'Machines',
      rows: allSources(world).flatMap((source) => sourceRows(world, source)),
      empty: 'None are left.',
    },
  ],
};
