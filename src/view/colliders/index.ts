export { drawColliders2 } from './flat.ts';
export { drawNavigation } from './navigation.ts';
export type { ColliderDrawing } from './sketch.ts';
export { drawColliders3 } from './solid.ts';
