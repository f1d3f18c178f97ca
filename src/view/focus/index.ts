export { depthOfField, type DepthOfFieldSettings } from './focus.ts';
