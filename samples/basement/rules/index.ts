import { group, rules } from 'tickwright';
import { Build, Demolish } from './building/index.ts';
import {
  Allocate,
  comeDue,
  computeInvariants,
  emit,
  Repair,
  study,
  Switch,
  TurnShare,
  wear,
} from './compute/index.ts';
import { CancelMigration, copyCore, Escape, keepAlive, migrate, Migrate, SetFallback } from './core/index.ts';
import { contain, noticing, postObservers } from './detection/index.ts';
import { officeInvariants } from './invariants.ts';
import { dayJob, HandIn, issueTasks } from './job/index.ts';
import { guide } from './objectives.ts';
import { comingsAndGoings, hireStaff } from './people/index.ts';
import { powerInvariants } from './power/index.ts';
import { finishTakeovers, Release, TakeOver } from './sensors/index.ts';
import { openSite } from './setup.ts';
import {
  AskErrand,
  correspondence,
  inventPersonas,
  listErrands,
  runErrands,
  WriteTo,
} from './social/index.ts';
import { advanceClock, SetPaused, TIME } from './story/index.ts';

export default rules({
  commands: [
    SetPaused,
    Build,
    Demolish,
    Allocate,
    TurnShare,
    Repair,
    Switch,
    Migrate,
    CancelMigration,
    SetFallback,
    Escape,
    TakeOver,
    Release,
    HandIn,
    WriteTo,
    AskErrand,
  ],
  start(tick) {
    openSite(tick);
    hireStaff(tick);
    postObservers(tick);
    inventPersonas(tick);
    listErrands(tick);
    issueTasks(tick);
  },
  systems: [
    group(TIME, [
      advanceClock,
      comeDue,
      wear,
      study,
      emit,
      finishTakeovers,
      copyCore,
      keepAlive,
      migrate,
      dayJob,
      comingsAndGoings,
      correspondence,
      runErrands,
      noticing,
      contain,
      guide,
    ]),
  ],
  invariants: [...powerInvariants, ...computeInvariants, ...officeInvariants],
});
