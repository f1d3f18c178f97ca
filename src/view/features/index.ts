export type { AssetGroup, Assets } from './assets.ts';
export { DebugShapes } from './debug.ts';
export type { DebugDrawing } from './debug.ts';
export { loadFeatures, serviceOf } from './feature.ts';
export type { Attachment, Feature, Hooks, LoadedFeatures, Platform, SolidSide, Supplies } from './feature.ts';
export type { Frame, GameFrame, Host, Picked, Pose, SendOptions } from './frame.ts';
export { Inbox } from './inbox.ts';
export type { GameLink } from './inbox.ts';
export { openLobby } from './online.ts';
export type {
  JoinOptions,
  Lobby,
  Online,
  OnlineHost,
  OnlineStats,
  OnlineStatus,
  ServerAccess,
} from './online.ts';
