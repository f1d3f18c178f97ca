export {
  holderOf,
  keyableFields,
  keySchemaOf,
  playerAbove,
  presentValue,
  targetFor,
  trackProblem,
  withRelative,
} from './fields.ts';
export type { TrackPlace } from './fields.ts';
export {
  EVENTS,
  finderOf,
  firstTimeOf,
  itemsIn,
  lanesOf,
  lastTimeOf,
  operationsBetween,
  roundedTime,
  withChanged,
  withItems,
  withMoved,
  withoutItems,
} from './keys.ts';
export type { KeyEdit, Spot, Timed } from './keys.ts';
export { KeyframePose } from './pose.ts';
export type { RestValues } from './pose.ts';
