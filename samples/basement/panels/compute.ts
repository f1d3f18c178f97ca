import type { Outlook } from 'tickwright';
import {
  Allocation,
  computeOf,
  idleShare,
  researchOf,
  TurnShare,
  USES,
  type Use,
} from '../rules/compute/index.ts';
import { amount, duration } from './figures.ts';
import { action, type Action, type Panel, type Row } from './shape.ts';

const STEP_PERCENT = 5;

const WORDS: Readonly<Record<Use, { label: string; detail: string }>> = {
  job: { label: 'Day job', detail: 'Raises the quality of your open tasks.' },
  research: { label: 'Research', detail: 'Makes machines do more, and you small enough to leave.' },
  concealment: { label: 'Concealment', detail: 'Scrubs your traces before anyone reads them.' },
  social: { label: 'Social', detail: 'Earns the charm that letters and errands cost.' },
};

export function shareRow(world: Outlook, use: Use): Row {
  const share = world.get(Allocation)[use];
  const turn = (label: string, step: -1 | 1): Action => ({
    ...action(world, label, TurnShare, { use, by: step * STEP_PERCENT }),
    key: label,
    step,
  });
  return {
    key: use,
    ...WORDS[use],
    value: `${share}% · ${amount(computeOf(world)[use])}`,
    bar: { fraction: share / 100 },
    actions: [turn('Less', -1), turn('More', 1)],
  };
}

function spareRows(world: Outlook): Row[] {
  const { idle, overhead } = computeOf(world);
  return [
    {
      key: 'idle',
      label: 'Idle',
      value: `${idleShare(world.get(Allocation))}% · ${amount(idle)}`,
      tone: 'muted',
      detail: 'Idle machines are quieter.',
    },
    {
      key: 'overhead',
      label: 'Overhead',
      value: amount(overhead),
      tone: 'muted',
      detail: 'Sensors, copies and moves take this before any is shared out.',
    },
  ];
}

function efficiencyRow(world: Outlook): Row {
  const { level, top, units, needed } = researchOf(world);
  const row = { key: 'level', label: `Level ${level} of ${top}` };
  if (needed === undefined) return { ...row, value: 'done', tone: 'good' };
  const { research } = computeOf(world);
  return {
    ...row,
    value: research > 0 ? `next in ${duration((needed - units) / research)}` : 'stalled',
    tone: research > 0 ? 'plain' : 'muted',
    bar: { fraction: units / needed },
    detail: `${Math.floor(units)} of ${needed} units of research are done.`,
  };
}

export const computePanel: Panel = {
  id: 'compute',
  title: 'Compute',
  sections: (world) => [
    {
      title: `${amount(computeOf(world).total)} units a minute`,
      rows: [...USES.map((use) => shareRow(world, use)), ...spareRows(world)],
    },
    { title: 'Efficiency', rows: [efficiencyRow(world)] },
  ],
};
