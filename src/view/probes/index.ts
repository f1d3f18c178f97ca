export { bakedLight, bakedLightFeature, type BakedLightSettings } from './effect.ts';
