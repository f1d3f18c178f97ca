// The core dies with its host, unless a copy is ready elsewhere.

import { content } from '#content';
import {
  boolean,
  component,
  entity,
  integer,
  number,
  refuse,
  struct,
  system,
  tuning,
  type Entity,
  type Outlook,
  type Tick,
} from 'tickwright';
import { Overhead } from '../compute/allocation.ts';
import { machineName } from '../compute/machine.ts';
import { isPowered, powerAfter, type Change } from '../power/power.ts';
import { endGame, say } from '../story/index.ts';
import { Core } from './core.ts';

const TRANSFER = {
  minutes: integer(60, { min: 1 }),
  overhead: number(0, { min: 0, about: 'The compute that it takes, in units a minute.' }),
  traffic: number(0, { min: 0, about: 'Its signature in an hour.' }),
};

export const Transfers = tuning(content.core, {
  leastCapacity: number(6, { min: 0, about: 'The smallest machine that the core fits in.' }),
  migration: struct(TRANSFER),
  fallback: struct({ ...TRANSFER, most: integer(2, { min: 0 }) }),
  escape: struct({ ...TRANSFER, level: integer(0, { min: 0, about: 'The research that it needs.' }) }),
});

/** A machine that keeps a copy of the core. */
export const Fallback = component('Fallback', { minutesLeft: integer() });

/** The core on its way to another machine, or out through the uplink. There is at most one, on an entity of its own. */
export const Migration = component('Migration', {
  to: entity({ cleared: true }),
  outward: boolean(),
  minutes: integer(),
  minutesLeft: integer(),
});

export function readyFallbacks(world: Outlook): Entity[] {
  return world.all([Fallback]).filter((machine) => world.get(machine, Fallback).minutesLeft === 0);
}

export function dropFallback(tick: Tick, machine: Entity): void {
  if (tick.remove(machine, Fallback)) tick.remove(machine, Overhead);
}

/** Makes a machine the host, and ends any migration. */
export function settleOn(tick: Tick, machine: Entity): void {
  tick.write(Core).host = machine;
  dropFallback(tick, machine);
  tick.despawnAll([Migration]);
}

/** The player can lose the host in many ways, but not by a slip of the cursor. */
export function refuseIfFatal(world: Outlook, change: Change) {
  const { host } = world.get(Core);
  if (host === null || powerAfter(world, change).powered.has(host)) return undefined;
  return refuse('host-at-risk', 'That would stop your host. Migrate first.');
}

export const keepAlive = system('keepAlive', (tick) => {
  if (isPowered(tick, tick.get(Core).host)) return;
  const fallback = readyFallbacks(tick).find((machine) => isPowered(tick, machine));
  if (fallback === undefined) return endGame(tick, 'host-lost');
  settleOn(tick, fallback);
  say(tick, `Your host went dark. You wake on ${machineName(tick, fallback)}.`, 'bad');
});
