export { lights2Feature } from './feature.ts';
