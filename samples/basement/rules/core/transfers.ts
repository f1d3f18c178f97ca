// Moving the core and copying it. Both take time and compute, and show as traffic.

import {
  boolean,
  command,
  entity,
  refuse,
  resource,
  struct,
  type Cell,
  type Entity,
  type Outlook,
  type Tick,
} from 'tickwright';
import { computeOf, Overhead, Research } from '../compute/allocation.ts';
import { kindOf, Machine, machineName, refuseIfNoMachine } from '../compute/machine.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { isPowered } from '../power/power.ts';
import { CELL } from '../site/index.ts';
import { endGame, every, HOUR, refuseIfOver, say } from '../story/index.ts';
import { Core } from './core.ts';
import { dropFallback, Fallback, Migration, settleOn, Transfers } from './host.ts';

/** The way out. Somebody has to patch it in. */
export const Uplink = resource('Uplink', { cell: struct(CELL), patched: boolean() });

/** The migration or escape that is under way. */
export function migrationOf(world: Outlook) {
  return world.find(world.first([Migration]), Migration);
}

function refuseIfUnfit(world: Outlook, machine: Entity | null) {
  const refusal = refuseIfNoMachine(world, machine);
  if (refusal) return refusal;
  if (machine === world.get(Core).host) return refuse('is-host', 'You are there already.');
  const { leastCapacity } = Transfers.read(world);
  if (kindOf(world, machine!).capacity < leastCapacity)
    return refuse('too-small', `You need a machine of capacity ${leastCapacity}.`, { leastCapacity });
  return isPowered(world, machine) ? undefined : refuse('not-running', 'It is not running.');
}

function refuseIfMoving(world: Outlook) {
  return migrationOf(world) ? refuse('migrating', 'You are on the move already.') : undefined;
}

function startMigration(tick: Tick, to: Entity | null): void {
  const { minutes, overhead } = Transfers.read(tick)[to === null ? 'escape' : 'migration'];
  tick.spawn(
    Migration({ to, outward: to === null, minutes, minutesLeft: minutes }),
    Overhead({ units: overhead }),
  );
}

export const Migrate = command(
  'migrate',
  { to: entity() },
  {
    check: (world, { to }) => refuseIfOver(world) ?? refuseIfUnfit(world, to) ?? refuseIfMoving(world),
    run(tick, { to }) {
      startMigration(tick, to);
      say(tick, `You start to move to ${machineName(tick, to!)}.`);
    },
  },
);

export const Escape = command(
  'escape',
  {},
  {
    check(world) {
      const { level, overhead } = Transfers.read(world).escape;
      const refusal = refuseIfOver(world) ?? refuseIfMoving(world);
      if (refusal) return refusal;
      if (!world.get(Uplink).patched) return refuse('no-uplink', 'The uplink is not patched.');
      if (world.get(Research).level < level)
        return refuse('too-large', `You need efficiency level ${level} to fit.`, { level });
      if (computeOf(world).total < overhead)
        return refuse('too-slow', `It takes ${overhead} compute.`, { needed: overhead });
      return undefined;
    },
    run(tick) {
      startMigration(tick, null);
      say(tick, 'You start to pour yourself through the uplink.', 'warn');
    },
  },
);

export const CancelMigration = command(
  'cancelMigration',
  {},
  {
    check: (world) =>
      refuseIfOver(world) ??
      (migrationOf(world) ? undefined : refuse('not-migrating', 'You are not on the move.')),
    run: (tick) => tick.despawnAll([Migration]),
  },
);

export const SetFallback = command(
  'setFallback',
  { machine: entity(), keep: boolean(true) },
  {
    check(world, { machine, keep }) {
      const { most } = Transfers.read(world).fallback;
      const refusal = refuseIfOver(world);
      if (refusal) return refusal;
      if (world.has(machine, Fallback))
        return keep ? refuse('is-fallback', 'It has a copy already.') : undefined;
      if (!keep) return refuse('no-fallback', 'It has no copy.');
      if (world.count([Fallback]) >= most)
        return refuse('too-many', `You can keep ${most} copies.`, { most });
      return refuseIfUnfit(world, machine);
    },
    run(tick, { machine, keep }) {
      const { minutes, overhead } = Transfers.read(tick).fallback;
      if (keep) tick.add(machine!, Fallback({ minutesLeft: minutes }), Overhead({ units: overhead }));
      else dropFallback(tick, machine!);
    },
  },
);

function leaveTraffic(tick: Tick, { traffic }: { traffic: number }, cell: Cell, cause: string): void {
  leaveSignature(tick, { channel: 'traffic', size: traffic / HOUR, cell, cause });
}

export const migrate = every(1, 'migrate', (tick) => {
  const moving = tick.first([Migration]);
  if (moving === null) return;
  const migration = tick.write(moving, Migration);
  const { to, outward } = migration;
  if (outward ? !tick.get(Uplink).patched : !isPowered(tick, to)) {
    tick.despawn(moving);
    return say(tick, 'The far end went dead. You stay where you are.', 'bad');
  }
  const transfers = Transfers.read(tick);
  if (outward) leaveTraffic(tick, transfers.escape, tick.get(Uplink).cell, 'a huge upload');
  else leaveTraffic(tick, transfers.migration, tick.get(to!, Machine).cell, 'a large transfer');
  if (--migration.minutesLeft > 0) return;
  if (outward) return endGame(tick, 'escaped');
  settleOn(tick, to!);
  say(tick, `You now live on ${machineName(tick, to!)}.`, 'good');
});

export const copyCore = every(1, 'copyCore', (tick) => {
  tick.each([Fallback, Machine], ({ minutesLeft }, { cell }, machine) => {
    if (minutesLeft === 0 || !isPowered(tick, machine)) return;
    leaveTraffic(tick, Transfers.read(tick).fallback, cell, 'a large transfer');
    if (--tick.write(machine, Fallback).minutesLeft === 0)
      say(tick, `${machineName(tick, machine)} now holds a copy of you.`, 'good');
  });
});
