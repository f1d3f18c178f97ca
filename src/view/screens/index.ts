export type { DebugDrawing } from './debug.ts';
export type { Frame, Picked, Pose, SendOptions } from './frame.ts';
export { present } from './present.ts';
export type { Presentation } from './present.ts';
export { Presenter } from './presenter.ts';
export type { PresenterOptions } from './presenter.ts';
export { view } from './view.ts';
export type { View } from './view.ts';
export type { GameLink } from './view-world.ts';
