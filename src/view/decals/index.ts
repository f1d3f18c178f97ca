export { decals, decalsFeature, type DecalSettings } from './effect.ts';
