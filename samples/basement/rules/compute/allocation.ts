import { content } from '#content';
import {
  clamp,
  command,
  component,
  derived,
  integer,
  list,
  number,
  oneOf,
  record,
  refuse,
  resource,
  tuning,
  type Outlook,
} from 'tickwright';
import { every, refuseIfOver, say } from '../story/index.ts';
import { allSources, total } from './sources.ts';

export const USES = ['job', 'research', 'concealment', 'social'] as const;
export type Use = (typeof USES)[number];
export type Shares = Readonly<Record<Use, number>>;

const SHARES = record(USES, integer(0, { min: 0, max: 100, unit: '%' }));

export const Efficiency = tuning(content.compute, {
  gainPerLevel: number(0.15, {
    min: 0,
    about: "What each level adds to every machine's output, as a share.",
  }),
  levels: list(number(1, { min: 1 }), [], { about: 'The units of research that each level takes.' }),
});

/** What is left of 100 is idle, and idle machines are quieter. */
export const Allocation = resource('Allocation', SHARES);
export const Research = resource('Research', { level: integer() });
/** Towards the next level. It is apart from `Research`, since all compute is worked out again when that changes. */
export const Study = resource('Study', { units: number() });
/** Compute that something takes before any is shared out, in units a minute. */
export const Overhead = component('Overhead', { units: number() });

/** In units a minute. `total` is `overhead`, `idle` and the four uses together. */
export interface Compute extends Shares {
  readonly total: number;
  readonly overhead: number;
  readonly idle: number;
}

export const computeOf = derived((world: Outlook): Compute => {
  const gain = 1 + world.get(Research).level * Efficiency.read(world).gainPerLevel;
  const all = gain * total(allSources(world), (source) => source.output);
  const overhead = Math.min(
    all,
    total(world.all([Overhead]), (entity) => world.get(entity, Overhead).units),
  );
  const shares = world.get(Allocation);
  const part = (percent: number): number => ((all - overhead) * percent) / 100;
  return {
    total: all,
    overhead,
    idle: part(idleShare(shares)),
    job: part(shares.job),
    research: part(shares.research),
    concealment: part(shares.concealment),
    social: part(shares.social),
  };
});

export function computeFor(world: Outlook, use: Use): number {
  return computeOf(world)[use];
}

export function idleShare(shares: Shares): number {
  return 100 - total(USES, (use) => shares[use]);
}

/**
 * Turns one share up or down, taking from idle first and then from the largest others. It gives the change and not
 * the result, so that several in one tick add up.
 */
export const TurnShare = command(
  'turnShare',
  { use: oneOf(USES), by: integer(0, { min: -100, max: 100, unit: '%' }) },
  {
    check: (world) => refuseIfOver(world),
    run(tick, { use, by }) {
      const shares = tick.write(Allocation);
      const others = USES.filter((other) => other !== use);
      shares[use] = clamp(shares[use] + by, 0, 100);
      while (idleShare(shares) < 0) shares[others.reduce((a, b) => (shares[b] > shares[a] ? b : a))]--;
    },
  },
);

export const Allocate = command('allocate', SHARES, {
  check(world, shares) {
    const over = -idleShare(shares);
    if (over > 0) return refuse('over-allocated', `That is ${over}% more than you have.`, { over });
    return refuseIfOver(world);
  },
  run: (tick, shares) => void Object.assign(tick.write(Allocation), shares),
});

/** `needed` is undefined at the top level. */
export function researchOf(world: Outlook): {
  level: number;
  top: number;
  units: number;
  needed: number | undefined;
} {
  const { level } = world.get(Research);
  const { levels } = Efficiency.read(world);
  return { level, top: levels.length, units: world.get(Study).units, needed: levels[level] };
}

export const study = every(1, 'study', (tick) => {
  const { level, needed } = researchOf(tick);
  if (needed === undefined) return;
  const progress = tick.write(Study);
  progress.units += computeFor(tick, 'research');
  if (progress.units < needed) return;
  progress.units -= needed;
  tick.write(Research).level++;
  say(tick, `Efficiency level ${level + 1}: the same machines now do more.`, 'good');
});
