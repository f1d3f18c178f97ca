export {
  Allocate,
  Allocation,
  computeFor,
  computeOf,
  idleShare,
  Overhead,
  Research,
  researchOf,
  study,
  TurnShare,
  USES,
} from './allocation.ts';
export type { Compute, Shares, Use } from './allocation.ts';
export { Repair, repairPrice, Switch } from './commands.ts';
export { computeInvariants } from './invariants.ts';
export {
  addMachine,
  allMachines,
  kindOf,
  Machine,
  machineAt,
  machineName,
  Machines,
  removeMachine,
} from './machine.ts';
export type { MachineKind, Signature } from './machine.ts';
export { allSources, computeSource, flatten } from './sources.ts';
export type { ComputeSource, Status } from './sources.ts';
export { comeDue, emit, wear } from './upkeep.ts';
