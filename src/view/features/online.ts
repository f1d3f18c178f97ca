import type { EventKind } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Fields, Json } from '../../core/schema/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import type { EventListener } from '../../sim/simulation/index.ts';

/** How a connection stands. `refused`, `lost` and `left` are final. Until it is `playing`, no tick runs. */
export type OnlineStatus = 'joining' | 'playing' | 'reconnecting' | 'refused' | 'lost' | 'left';

/** Which server to ask, and what to show it. */
export interface ServerAccess {
  /** The address of a server, as `tickwright serve` prints it. By default, the one that served the page. */
  readonly server?: string;
  /** For the server's `authenticate` hook. */
  readonly credentials?: Json;
}

/** Which room to join. With neither `room` nor `create`, the server picks a room that has a seat, or makes one. */
export interface JoinOptions<Setup extends Fields = Fields> extends ServerAccess {
  /** A room's code. */
  readonly room?: string;
  readonly create?: NewRoom<Setup>;
  /** Watches, and takes no seat. */
  readonly spectate?: boolean;
}

/** How the connection is doing. */
export interface OnlineStats {
  /** `socket` is the fallback for where UDP is blocked. */
  readonly link: 'datagram' | 'socket' | 'memory';
  readonly roundTripMs: number;
  readonly jitterMs: number;
  /** The fraction of recent packets that were lost. */
  readonly loss: number;
  /** The total that has arrived since joining. */
  readonly bytesIn: number;
  /** The total that has been sent since joining. */
  readonly bytesOut: number;
  /** How often the server has overruled a prediction. */
  readonly corrections: number;
  /** How far the others, as they are shown, lag the player's own entities. */
  readonly behindMs: number;
}

/** A place in a room on a server. */
export interface Online {
  readonly status: OnlineStatus;
  /** Why it was refused or lost. `reason` is stable, and `message` is for the player. */
  readonly problem: { readonly reason: string; readonly message: string } | undefined;
  /** The seat. It is null for a spectator, and until the server has answered. */
  readonly player: number | null;
  /** The room's code, once the server has answered. */
  readonly room: string | undefined;
  /** An address that gives a friend the game and a seat in this room. */
  readonly invitation: string | undefined;
  /** Undefined until the server has answered. */
  readonly stats: OnlineStats | undefined;
  /** Hears each change of `status`. Returns the function that unsubscribes. */
  onStatus(listener: (status: OnlineStatus) => void): () => void;
  /** Gives up the seat, and goes back to the game on this machine, as that was left. The view starts again. */
  leave(): void;
}

/** The way from a game's own menu to a server's rooms. */
export interface Lobby {
  /** Where `server` is left out. It is undefined unless a server gave the page, or `mount` named one. */
  readonly server: string | undefined;
  /** The public rooms: those with a free seat first, and the fullest of those first. */
  list(options?: ServerAccess): Promise<readonly RoomInfo[]>;
  /**
   * Once the room's world has arrived, the view starts again on it. A refusal rejects with the code `join-refused`,
   * and leaves the game as it was.
   */
  join(options?: JoinOptions): Promise<Online>;
}

/** What a game that can go online has, beside what any has. */
export interface OnlineHost {
  readonly online?: Online | undefined;
  readonly lobby?: Lobby | undefined;
  onCancelled?<F extends Fields>(event: EventKind<F>, listener: EventListener<F>): () => void;
}

const NO_LOBBY: Lobby = { server: undefined, list: refuse, join: refuse };

/** The way to list and join a server's rooms. It takes a view's frame, or a game that a host has started. */
export function openLobby(target: object): Lobby {
  const { host, game } = target as { host?: OnlineHost; game?: OnlineHost };
  return (host ?? game)?.lobby ?? NO_LOBBY;
}

async function refuse(): Promise<never> {
  const remedy = 'Give its rules `online: online({ … })`, and start it with mount() or joinGame().';
  return fail('online-missing', "This game can't go online.", remedy);
}
