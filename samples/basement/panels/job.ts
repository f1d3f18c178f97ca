import type { Outlook } from 'tickwright';
import { Career, HandIn, tasksOf, type TaskStatus } from '../rules/job/index.ts';
import { now } from '../rules/story/index.ts';
import { shareRow } from './compute.ts';
import { amount, duration } from './figures.ts';
import { action, type Panel, type Row } from './shape.ts';

/** The quality at the right end of a task's bar. */
const SCALE = 120;
const VERDICTS = { poor: 'too poor', expected: 'on course', brilliant: 'too good' };

function taskRow(world: Outlook, { task, title, dueAt, pay, low, high, ...status }: TaskStatus): Row {
  const { quality, forecast, verdict, wants, hasty } = status;
  const handIn = action(world, 'Hand in now', HandIn, { task });
  return {
    key: `task ${task}`,
    label: title,
    value: VERDICTS[verdict],
    tone: verdict === 'expected' ? 'good' : 'warn',
    bar: { fraction: quality / SCALE, band: [low / SCALE, high / SCALE], mark: forecast / SCALE },
    detail: `$${pay}, due in ${duration(dueAt - now(world))}. Heading for ${forecast}; they expect ${low} to ${high}. Give the job about ${amount(wants)} units.`,
    actions: [
      { ...handIn, detail: `Its quality is ${quality}.${hasty ? ' So soon would look too quick.' : ''}` },
    ],
  };
}

export function recordRows(world: Outlook): Row[] {
  const { expected, poor, brilliant } = world.get(Career);
  return [
    { key: 'expected', label: 'Tasks as expected', value: `${expected}` },
    {
      key: 'odd',
      label: 'Too poor / too good',
      value: `${poor} / ${brilliant}`,
      tone: poor + brilliant > 0 ? 'warn' : 'plain',
    },
  ];
}

export const jobPanel: Panel = {
  id: 'job',
  title: 'Job',
  sections(world) {
    const share = shareRow(world, 'job');
    // A task is steered from its own row too.
    const tasks = tasksOf(world)
      .map((task) => taskRow(world, task))
      .map((row) => ({ ...row, actions: [...share.actions!, ...row.actions!] }));
    return [
      { title: 'Tasks', rows: tasks, empty: 'None is open.' },
      { title: 'Compute', rows: [share] },
      { title: 'Record', rows: recordRows(world) },
    ];
  },
};
