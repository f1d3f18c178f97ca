// `tickwright/view`: what a game's view needs beside the components in `tickwright`.

export type { Scaling, ScreenOptions } from './view/cameras/index.ts';
export type { ActionMap, Control, Devices, SavedBindings } from './view/devices/index.ts';
export type { Override } from './view/render/index.ts';
export { view } from './view/screens/index.ts';
export type {
  AssetGroup,
  Assets,
  DebugDrawing,
  Frame,
  Picked,
  Pose,
  SendOptions,
  View,
} from './view/screens/index.ts';
