export { vectorOf, viewpointOf } from './lens.ts';
export type { EyePose, Lens3 } from './lens.ts';
export type { Projection } from './projection.ts';
export { layoutScreen, SCALINGS } from './screen.ts';
export type { Area, Scaling, ScreenLayout, ScreenOptions, Size } from './screen.ts';
export { cameraShots, hudShot, projectionFor } from './shots.ts';
export type { PosedWorld, Shot, ShotOptions } from './shots.ts';
export type { Sight, Viewpoint } from './viewpoint.ts';
