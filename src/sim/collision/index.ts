export {
  Body2,
  BODY_TYPES,
  Character2,
  Collider2,
  Gravity2,
  Platformer,
  surfaceFields,
  TileCollider,
  TopDown,
} from './components.ts';
export type { Geometry2 } from './components.ts';
export { ContactBegan, ContactEnded, ContactStayed, Jumped, Landed, wantsStayed } from './events.ts';
export type { CastOptions, Filter, Hit } from './filter.ts';
export { layersOf } from './layers.ts';
export type { Layers } from './layers.ts';
export { outlineOf, refuseShape } from './outline.ts';
export type { Outline } from './outline.ts';
