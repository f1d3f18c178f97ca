export { createWebGl2Device } from './device.ts';
