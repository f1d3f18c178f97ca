export { Core } from './core.ts';
export { Fallback, keepAlive, Migration, readyFallbacks, refuseIfFatal, Transfers } from './host.ts';
export {
  CancelMigration,
  copyCore,
  Escape,
  migrate,
  Migrate,
  migrationOf,
  SetFallback,
  Uplink,
} from './transfers.ts';
