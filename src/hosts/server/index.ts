// `tickwright/server`: hosting a multiplayer game in Node.

export { createRoom, JoinError, listRooms } from '../../net/connection/index.ts';
export type { CreateOptions, LobbyOptions, OnlineProject } from '../../net/connection/index.ts';
export type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
export { jsonSink } from '../node/index.ts';
/** @internal For `serve`, and the program that `build` writes. */
export { launch, runServer } from './launch.ts';
/** @internal */
export type { Launched } from './launch.ts';
export { startLobby } from './lobby.ts';
export type { ServerLobby } from './lobby.ts';
export { server } from './options.ts';
export type {
  DatagramOptions,
  ServerLimits,
  RecordingOptions,
  ServerOptions,
  Verdict,
  Visitor,
} from './options.ts';
export type { Placer } from './placement.ts';
/** @internal */
export { COMPRESSED_TYPES, SERVER_META } from './site.ts';
export { startServer } from './start-server.ts';
export type { GameServer } from './start-server.ts';
