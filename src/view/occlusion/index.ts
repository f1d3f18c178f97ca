export { ambientOcclusion, type AmbientOcclusionSettings } from './occlusion.ts';
