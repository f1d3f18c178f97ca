// A task's life: it arrives, takes compute, and is judged when it is due or handed in.

import { command, entity, refuse, write, type Entity, type Tick } from 'tickwright';
import { Budget } from '../building/index.ts';
import { computeFor } from '../compute/index.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { clockText, DAY, daysPlayed, every, HOUR, now, refuseIfOver, say } from '../story/index.ts';
import { Career, isHasty, Job, qualityOf, Task, totalLoad, verdictOn } from './tasks.ts';

export function issueTasks(tick: Tick): void {
  const { tasks, arrivals, load, growth } = Job.read(tick);
  for (const { hour, hours } of arrivals) {
    if (hour * HOUR !== now(tick) % DAY) continue;
    const { title, effort, low, high, pay } =
      tasks[tick.write(Career).issued++] ?? tick.stream('job').pick(tasks);
    const dueAt = now(tick) + hours * HOUR;
    const grown = load * effort * (1 + growth * daysPlayed(tick));
    tick.spawn(Task({ title, low, high, pay, load: grown, issuedAt: now(tick), dueAt }));
    say(tick, `New task: ${title}, by ${clockText(dueAt)}.`);
  }
}

const work = every(1, 'work', (tick) => {
  const share = computeFor(tick, 'job') / totalLoad(tick);
  tick.each([write(Task)], (task, open) => {
    task.done += share * task.load;
    if (now(tick) >= task.dueAt) judge(tick, open);
  });
});

export const dayJob = [work, every(HOUR, 'issueTasks', issueTasks)];

export const HandIn = command(
  'handIn',
  { task: entity() },
  {
    check(world, { task }) {
      return (
        refuseIfOver(world) ??
        (world.has(task, Task) ? undefined : refuse('no-task', 'That is no open task.'))
      );
    },
    run: (tick, { task }) => judge(tick, task!),
  },
);

function judge(tick: Tick, open: Entity): void {
  const { miss, haste } = Job.read(tick);
  const task = tick.get(open, Task);
  const quality = qualityOf(task);
  const verdict = verdictOn(task, quality);
  const pay = verdict === 'poor' ? Math.floor((task.pay * quality) / task.low / 2) : task.pay;
  tick.write(Budget).credits += pay;
  tick.write(Career)[verdict]++;

  const heading = `${task.title}, quality ${quality}`;
  if (verdict === 'expected') say(tick, `${heading}: as expected. +${pay} credits.`, 'good');
  else {
    const isPoor = verdict === 'poor';
    const size = miss.size + miss.perPoint * (isPoor ? task.low - quality : quality - task.high);
    leaveSignature(tick, { channel: 'work', size, cause: isPoor ? 'shoddy work' : 'uncannily good work' });
    say(tick, `${heading}: too ${isPoor ? 'poor' : 'good'}. +${pay} credits.`, 'warn');
  }
  if (isHasty(tick, task)) {
    leaveSignature(tick, { channel: 'work', size: haste.size, cause: 'work done far too fast' });
    say(tick, 'That was quicker than anyone expects of you.', 'warn');
  }
  tick.despawn(open);
}
