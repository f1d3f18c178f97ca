export { createNullDevice, type NullDevice, type NullDeviceOptions } from './device.ts';
export type { RecordedDraw } from './draw.ts';
export type {
  RecordedBinding,
  RecordedDispatch,
  RecordedFrame,
  RecordedPass,
  RecordedUpload,
  Rectangle,
} from './records.ts';
