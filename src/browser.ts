// `tickwright/browser`: puts a game in a page.

/** @internal For the code that the development server writes. */
export { followEdits, markModule } from './hosts/browser/index.ts';
export { listRooms, mount, showNetwork, showStats } from './hosts/browser/index.ts';
export type { MountedGame, MountOptions, Picture } from './hosts/browser/index.ts';
export type { RoomInfo } from './sim/authority/index.ts';
export { openLobby } from './view/screens/index.ts';
export type {
  AssetGroup,
  Assets,
  FrameStats,
  HostViewpoint,
  JoinOptions,
  Lobby,
  Online,
  OnlineStatus,
} from './view/screens/index.ts';
