export { fogFeature, volumetricFog, type VolumetricFogSettings } from './effect.ts';
