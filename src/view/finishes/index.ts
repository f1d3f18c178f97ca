export { areaLightsFeature, finishesFeature } from './features.ts';
export { refraction, refractionFeature, type RefractionSettings } from './refraction.ts';
