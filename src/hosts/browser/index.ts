// `tickwright/browser`: puts a game in a page.

export { followEdits, overseeEdits } from './hot/session.ts';
export { markModule } from './hot/versions.ts';
export { mount } from './mount.ts';
export { MountedGame } from './mounted-game.ts';
/** @internal With it, the editor puts a game of its own kind on screen. */
export { Display } from './display.ts';
export type { MountOptions } from './options.ts';
export { listRooms } from './online/list-rooms.ts';
export { showNetwork } from './online/show-network.ts';
export { showStats } from './stats/show-stats.ts';
export type { AssetGroup, Assets, FrameStats, HostViewpoint } from '../../view/screens/index.ts';
export { openLobby } from '../../view/screens/index.ts';
export type { JoinOptions, ListedRoom, Lobby, Online, OnlineStatus } from '../../view/screens/index.ts';
export type { Picture } from './picture.ts';

// For the editor, which draws with no game mounted.
export { createDevice } from './backends.ts';
export { FETCHING_READER } from './fetch-assets.ts';
export { SparePipelines } from './hot/spare-pipelines.ts';
