// Online play, as every host does it. It holds none of the network's code, which a host gives it when that is needed.

export { GameLobby, requireServer } from './game-lobby.ts';
export type { Session } from './session.ts';
export type { HeldSeat, LinkOptions, Network, Venue } from './venue.ts';
