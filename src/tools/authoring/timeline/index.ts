export { replayOf, testOf } from './exporting.ts';
export { FieldHistory } from './field-history.ts';
export type { FieldAddress, FieldChange } from './field-history.ts';
export { describeInput, inputLanes } from './input-lanes.ts';
export { Timeline } from './timeline.ts';
export { Trails } from './trails.ts';
