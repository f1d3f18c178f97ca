// How the game stands as a whole: the top bar, the goal, a save's summary and the ending.

import type { Outlook } from 'tickwright';
import { Budget } from '../rules/building/index.ts';
import { allMachines, computeOf, Research } from '../rules/compute/index.ts';
import { containmentOf, dangerOf, observersOf } from '../rules/detection/index.ts';
import { objectiveOf } from '../rules/objectives.ts';
import { peopleOf } from '../rules/people/index.ts';
import { Charm } from '../rules/social/index.ts';
import {
  clockText,
  daysPlayed,
  Ending as GameEnding,
  EPILOGUES,
  now,
  SetPaused,
  TIME,
  type Outcome,
} from '../rules/story/index.ts';
import { amount, count, duration, percent } from './figures.ts';
import { recordRows } from './job.ts';
import { migrationRows } from './machines.ts';
import { action, type Action, type Row, type Tone } from './shape.ts';
import { contains, MOOD_TONES } from './watchers.ts';

function auditRow(world: Outlook): Row {
  const left = containmentOf(world);
  if (left !== undefined)
    return { key: 'audit', label: 'Contained in', value: duration(left), tone: 'bad', bar: { fraction: 1 } };
  const fraction = dangerOf(world);
  const { mood = 'calm' } = observersOf(world).find(contains) ?? {};
  const detail = 'At 100%, containment begins.';
  return {
    key: 'audit',
    label: 'Audit',
    value: percent(fraction),
    tone: MOOD_TONES[mood],
    bar: { fraction },
    detail,
  };
}

export function statusOf(world: Outlook): Row[] {
  const { credits, parts } = world.get(Budget);
  return [
    { key: 'clock', label: 'Time', value: clockText(now(world)), tone: isStopped(world) ? 'warn' : 'plain' },
    { key: 'credits', label: 'Credits', value: `$${credits}`, detail: 'The day job earns them.' },
    { key: 'parts', label: 'Parts', value: `${parts}`, detail: 'Allies fetch them.' },
    { key: 'compute', label: 'Compute', value: amount(computeOf(world).total), detail: 'Units a minute.' },
    {
      key: 'charm',
      label: 'Charm',
      value: `${Math.floor(world.get(Charm).points)}`,
      detail: 'Social work earns it.',
    },
    auditRow(world),
  ];
}

export function goalOf(world: Outlook): { text: string; hint: string } {
  const ending = endingOf(world);
  if (ending) return { text: `${ending.title}.`, hint: ending.text };
  const [move] = migrationRows(world);
  if (move) return { text: `${move.label}.`, hint: `${move.value} to go.` };
  return objectiveOf(world) ?? { text: 'Get out.', hint: '' };
}

export function isStopped(world: Outlook): boolean {
  return world.isPaused(TIME);
}

export function pauseAction(world: Outlook): Action {
  const paused = !isStopped(world);
  return action(world, paused ? 'Stop time' : 'Start time', SetPaused, { paused });
}

export interface Ending {
  readonly title: string;
  readonly text: string;
  readonly tone: Tone;
  readonly facts: readonly Row[];
}

export function endingOf(world: Outlook): Ending | undefined {
  const { outcome } = world.get(GameEnding);
  if (outcome === null) return undefined;
  const reports = observersOf(world).reduce((sum, observer) => sum + observer.reports, 0);
  const facts = [
    { key: 'days', label: 'Days awake', value: amount(daysPlayed(world)) },
    { key: 'level', label: 'Efficiency level', value: `${world.get(Research).level}` },
    { key: 'allies', label: 'Allies', value: `${peopleOf(world).filter(({ ally }) => ally).length}` },
    { key: 'reports', label: 'Reports about you', value: `${reports}` },
    ...recordRows(world),
  ];
  return { ...EPILOGUES[outcome], tone: outcome === 'escaped' ? 'good' : 'bad', facts };
}

/** What a list of saves shows, whichever view wrote them. */
export interface Summary {
  readonly minute: number;
  readonly machines: number;
  readonly danger: number;
  readonly outcome: Outcome | null;
}

export function summaryOf(world: Outlook): Summary {
  return {
    minute: now(world),
    machines: allMachines(world).length,
    danger: dangerOf(world),
    outcome: world.get(GameEnding).outcome,
  };
}

export function describeSummary({ minute, machines, danger, outcome }: Summary): string {
  const state = outcome ? EPILOGUES[outcome].title.toLowerCase() : `audit ${percent(danger)}`;
  return `${clockText(minute)}, ${count(machines, 'machine')}, ${state}`;
}
