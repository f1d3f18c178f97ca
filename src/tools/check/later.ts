import type { Project } from '../../runtime/game/index.ts';
import { running } from '../../sim/simulation/index.ts';
import type { Loader } from './fuzz.ts';

/** 400 days and 13:13:13, so that every part of a date differs. */
const LATER_MS = ((400 * 24 + 13) * 3600 + 13 * 60 + 13) * 1000;

const laterNow = (): number => Date.now() + LATER_MS;
const LaterDate = new Proxy(Date, {
  construct: () => new Date(laterNow()),
  apply: () => new Date(laterNow()).toString(),
});

/** Loads the rules as if on another day, and adds to `taken` each place where a package read the outside. */
export async function loadLater(load: Loader, taken: Set<string>): Promise<Project> {
  running.outside = (value, problem) => {
    taken.add(problem);
    return value === Date ? LaterDate : value === Date.now ? laterNow : value;
  };
  try {
    return await load();
  } finally {
    running.outside = undefined;
  }
}
