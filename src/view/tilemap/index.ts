export { tilemapFeature } from './feature.ts';
