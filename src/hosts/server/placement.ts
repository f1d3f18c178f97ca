import type { Json } from '../../core/schema/index.ts';
import type { Admission } from '../../net/connection/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { NewRoom, RoomInfo } from '../../sim/authority/index.ts';
import type { Rooms } from './rooms.ts';
import type { Settings } from './settings.ts';

/** A visitor who has passed the lobby's checks. It is JSON, since the room may be in another process. */
export interface SeatRequest {
  readonly compatibility: unknown;
  readonly token?: string | undefined;
  readonly spectate: boolean;
  /** The arguments of the `identify` command. */
  readonly identity?: Json | undefined;
  readonly address: string;
  /** The page's, which the WebSocket's must match. */
  readonly origin?: string | undefined;
}

/** Where rooms are: in this process, or in any of several. Each method refuses by throwing a `JoinError`. */
export interface Placement {
  /** What all the processes sign challenges with. */
  readonly secret?: string;
  /** The public rooms. */
  list(): RoomInfo[] | Promise<RoomInfo[]>;
  /** `caller` is whom the room counts against. */
  open(order: NewRoom, caller?: string): RoomInfo | Promise<RoomInfo>;
  seat(code: string, request: SeatRequest): Admission | Promise<Admission>;
  /** No more rooms or players are to be sent to this process. */
  withdraw?(): Promise<void>;
  /** Called once this process's rooms have closed. */
  disconnect?(): Promise<void>;
}

/** Makes this process's rooms part of a larger whole. */
export interface Placer {
  /** @internal */
  (rooms: Rooms, project: Project, settings: Settings): Promise<Placement>;
}

/** Those with a free seat come first, and the fullest of those first, so that matches fill up. */
export function byAppeal(one: RoomInfo, other: RoomInfo): number {
  return Number(hasSeat(other)) - Number(hasSeat(one)) || other.players - one.players;
}

export function hasSeat({ players, seats }: RoomInfo): boolean {
  return players < seats;
}
