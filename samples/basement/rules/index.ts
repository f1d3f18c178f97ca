import { group, rules } from 'tickwright';
import { Build, Demolish } from './building/index.ts';
import { Allocate, comeDue, computeInvariants, emit, Repair, study, Switch, wear } from './compute/index.ts';
import { CancelMigration, copyCore, Escape, keepAlive, migrate, Migrate, SetFallback } from './core/index.ts';
import { powerInvariants } from './power/index.ts';
import { finishTakeovers, Release, TakeOver } from './sensors/index.ts';
import { openSite } from './setup.ts';
import { advanceClock, SetPaused, TIME } from './story/index.ts';

export default rules({
  commands: [
    SetPaused,
    Build,
    Demolish,
    Allocate,
    Repair,
    Switch,
    Migrate,
    CancelMigration,
    SetFallback,
    Escape,
    TakeOver,
    Release,
  ],
  start(tick) {
    openSite(tick);
  },
  systems: [
    group(TIME, [advanceClock, comeDue, wear, study, emit, finishTakeovers, copyCore, keepAlive, migrate]),
  ],
  invariants: [...powerInvariants, ...computeInvariants],
});
