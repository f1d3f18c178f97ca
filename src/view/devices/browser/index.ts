export { attachDevices, type AttachedDevices, type AttachOptions } from './attach.ts';
