// `tickwright/browser`: puts a game in a page.

export { followEdits, listRooms, markModule, mount, showNetwork, showStats } from './hosts/browser/index.ts';
export type { MountedGame, MountOptions, Picture } from './hosts/browser/index.ts';
export { openLobby } from './view/screens/index.ts';
export type {
  AssetGroup,
  Assets,
  FrameStats,
  HostViewpoint,
  JoinOptions,
  ListedRoom,
  Lobby,
  Online,
  OnlineStatus,
} from './view/screens/index.ts';
