import type { Log } from '../../core/log/index.ts';
import type { Client, joinServer, listRooms } from '../../net/connection/index.ts';
import type { ConditionedLink, Conditions, Dial, DialOptions } from '../../net/transport/index.ts';
import type { Clock } from '../../platform/clock/index.ts';
import type { AssetLibrary } from '../../runtime/loading/index.ts';

/** The network's code, with this platform's way to open a link. A page fetches it only when it is needed. */
export interface Network {
  readonly Client: typeof Client;
  readonly joinServer: typeof joinServer;
  readonly listRooms: typeof listRooms;
  readonly ConditionedLink: typeof ConditionedLink;
  readonly dial: Dial;
  readonly clock: Clock;
}

export interface LinkOptions {
  /** With false, the game is played over the WebSocket, as it is where UDP is blocked. */
  readonly datagrams?: boolean | undefined;
  /** STUN or TURN servers. There are none by default, so no host but the game's server is contacted. */
  readonly iceServers?: DialOptions['iceServers'];
  /** Makes the link worse, for testing. Changes to this object take effect at once. */
  readonly conditions?: Conditions | undefined;
}

/** All that it takes to get a seat back. */
export interface HeldSeat {
  readonly server: string;
  readonly room: string;
  readonly token: string;
  readonly spectate: boolean;
}

/** What a host gives to online play. */
export interface Venue extends LinkOptions {
  /** For a join that names none. */
  readonly server?: string | undefined;
  readonly log: Log;
  network(): Promise<Network>;
  /** Where the server's bundles are loaded. Without one, their data is read from the disk when it is needed. */
  library?(): AssetLibrary | undefined;
  /** Hands over, once, the seat that was held before this host started, as before a reload. */
  takeSeat?(): HeldSeat | undefined;
  /** By default, it is the server's address with the room's code. */
  invitationTo?(room: string): string;
  /** The game has gone into a room or come out of one, so its view must start again. */
  onSwitch(): void | Promise<void>;
  /** Hears what must stop the game. */
  onFailure(error: unknown): void;
  /** Hears of a bundle that failed to load, and holds the game until a retry. */
  onHeld?(error: unknown): void;
}
