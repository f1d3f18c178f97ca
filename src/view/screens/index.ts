export type {
  AssetGroup,
  Assets,
  DebugDrawing,
  Frame,
  Picked,
  Pose,
  SendOptions,
} from '../features/index.ts';
export { present, sampleAll } from './present.ts';
export type { Presentation } from './present.ts';
export { Presenter } from './presenter.ts';
export type { PresenterOptions } from './presenter.ts';
export { view } from './view.ts';
export type { View } from './view.ts';
export { withFeatures } from './with-features.ts';
export type { GameLink } from './view-world.ts';
export type { FrameStats, HostViewpoint } from './solid-hook.ts';
export type { DebugDrawing3 } from './solid/debug-lines.ts';
export type { Frame3, Override3, Picked3, Pose3, Viewport } from './solid/frame3.ts';
export type { Graphics } from './solid/graphics.ts';
export { view3 } from './solid/view3.ts';
export type { View3 } from './solid/view3.ts';
export { flyCamera } from './steering/fly.ts';
export type { FlyCamera, FlyOptions } from './steering/fly.ts';
export { followCamera } from './steering/follow.ts';
export type { FollowCamera, FollowOptions } from './steering/follow.ts';
export { Gestures } from './steering/gestures.ts';
export { orbitCamera } from './steering/orbit.ts';
export type { OrbitCamera, OrbitOptions } from './steering/orbit.ts';
