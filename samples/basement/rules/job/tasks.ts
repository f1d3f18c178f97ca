// What the company asks for, and how each task is getting on.

import { content } from '#content';
import {
  component,
  integer,
  list,
  number,
  resource,
  string,
  struct,
  tuning,
  type Entity,
  type Outlook,
  type Reading,
} from 'tickwright';
import { computeFor } from '../compute/index.ts';
import { now } from '../story/index.ts';

const TaskKind = struct({
  title: string(),
  effort: number(1, { min: 0.1, about: 'Multiplies the load.' }),
  low: integer(50, { min: 0, about: 'The least quality that passes without remark.' }),
  high: integer(80, { min: 0, about: 'The most.' }),
  pay: integer(0, { min: 0 }),
});

export const Job = tuning(content.job, {
  /** Dealt in order at first, and then at random. */
  tasks: list(TaskKind),
  /** When in each day a task arrives, and how long it is given. */
  arrivals: list(struct({ hour: integer(0, { min: 0, max: 23 }), hours: integer(1, { min: 1 }) })),
  load: number(8, { min: 0.1, about: 'The compute that would finish a task at quality 100.' }),
  growth: number(0, { min: 0, about: 'The share by which the load grows in a day.' }),
  miss: struct({ size: number(), perPoint: number(0, { about: 'More for each point outside the band.' }) }),
  haste: struct({
    share: number(0.5, { about: 'Of its time, before which a task is too quick.' }),
    size: number(),
  }),
});

export const Task = component('Task', {
  title: string(),
  load: number(1),
  done: number(),
  low: integer(),
  high: integer(),
  pay: integer(),
  issuedAt: integer(),
  dueAt: integer(1),
});

export const Career = resource('Career', {
  issued: integer(),
  expected: integer(),
  poor: integer(),
  brilliant: integer(),
});

export type Verdict = 'poor' | 'expected' | 'brilliant';

/** No amount of compute does better. */
const BEST = 120;

export function qualityOf(task: Reading<typeof Task>, done = task.done): number {
  return Math.min(BEST, Math.round((100 * done) / workIn(task)));
}

export function verdictOn({ low, high }: Reading<typeof Task>, quality: number): Verdict {
  if (quality < low) return 'poor';
  return quality > high ? 'brilliant' : 'expected';
}

export function isHasty(world: Outlook, { issuedAt, dueAt }: Reading<typeof Task>): boolean {
  return now(world) - issuedAt < (dueAt - issuedAt) * Job.read(world).haste.share;
}

/** Open tasks share the job's compute by their loads. */
export function totalLoad(world: Outlook): number {
  let total = 0;
  world.each([Task], (task) => {
    total += task.load;
  });
  return total;
}

export interface TaskStatus {
  readonly task: Entity;
  readonly title: string;
  readonly dueAt: number;
  readonly pay: number;
  readonly low: number;
  readonly high: number;
  readonly quality: number;
  /** Its quality when it is due, if nothing changes, and what would be thought of that. */
  readonly forecast: number;
  readonly verdict: Verdict;
  /** The compute for the whole job that would bring this task to the middle of its band. */
  readonly wants: number;
  /** Handing it in now would look too quick. */
  readonly hasty: boolean;
}

/** The open tasks, the most urgent first. */
export function tasksOf(world: Outlook): TaskStatus[] {
  const statuses = world.all([Task]).map((entity) => {
    const task = world.get(entity, Task);
    const { title, dueAt, pay, low, high } = task;
    const ownMinutes = (Math.max(1, dueAt - now(world)) * task.load) / totalLoad(world);
    const forecast = qualityOf(task, task.done + computeFor(world, 'job') * ownMinutes);
    const wants = Math.max(0, (workIn(task) * (low + high)) / 200 - task.done) / ownMinutes;
    const progress = { quality: qualityOf(task), forecast, verdict: verdictOn(task, forecast), wants };
    return { task: entity, title, dueAt, pay, low, high, ...progress, hasty: isHasty(world, task) };
  });
  return statuses.sort((a, b) => a.dueAt - b.dueAt);
}

function workIn({ load, issuedAt, dueAt }: Reading<typeof Task>): number {
  return load * (dueAt - issuedAt);
}
