// The words, rows and actions that both views show. Each view only lays them out, and no rule is made here.

import { computePanel } from './compute.ts';
import { jobPanel } from './job.ts';
import { machinesPanel } from './machines.ts';
import { peoplePanel } from './people.ts';
import { sensorsPanel } from './sensors.ts';
import type { Panel } from './shape.ts';
import { watchersPanel } from './watchers.ts';

export const PANELS: readonly Panel[] = [
  jobPanel,
  computePanel,
  machinesPanel,
  peoplePanel,
  watchersPanel,
  sensorsPanel,
];

export { inspect } from './inspect.ts';
export { Journal, type Line } from './journal.ts';
export { mapOf, type Floor, type MapCell, type SiteMap, type Thing } from './map.ts';
export type { Action, Bar, Panel, Row, Section, Tone } from './shape.ts';
export { describeSummary, endingOf, goalOf, isStopped, pauseAction, statusOf, summaryOf } from './status.ts';
export type { Ending, Summary } from './status.ts';
export { DEMOLISH, runBetween, toolsOf, type Tool } from './tools.ts';
export { HELP, INTRO, TAGLINE, TITLE } from './words.ts';
