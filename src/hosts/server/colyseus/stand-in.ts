import { matchMaker, Room, ServerError } from '@colyseus/core';
import { JoinError, type Admission } from '../../../net/connection/index.ts';
import type { NewRoom, RoomInfo } from '../../../sim/authority/index.ts';
import type { SeatRequest } from '../placement.ts';
import type { Rooms } from '../rooms.ts';

const REFRESH_MS = 250;

export interface Order {
  readonly order: NewRoom;
  readonly caller: string | undefined;
}

export interface StandIn extends Room<{ metadata: RoomInfo }> {
  /** A refusal is returned as text, since a remote call turns whatever is thrown into a timeout. */
  seat(request: SeatRequest): Admission | string;
}

/** The Colyseus room that stands for one of ours in its matchmaker. It has no clients and no state. */
export function standInFor(rooms: Rooms, server: string): new () => StandIn {
  return class extends Room<{ metadata: RoomInfo }> {
    override autoDispose = false;
    override patchRate = null;
    #refresher: NodeJS.Timeout | undefined;

    override async onCreate({ order, caller }: Order): Promise<void> {
      let code: string;
      do code = rooms.newCode(order);
      while (await matchMaker.driver.has(code));
      const info = orRefusal(() => rooms.open(order, caller, code));
      // Only its message reaches the process that asked, and Colyseus would log any other kind of error.
      if (typeof info === 'string') throw new ServerError(409, info);
      this.roomId = code;
      await this.setMatchmaking({ metadata: info, private: info.private });
      this.#refresher = setInterval(() => this.#refresh(), REFRESH_MS);
    }

    seat(request: SeatRequest): Admission | string {
      const answer = orRefusal(() => ({ ...rooms.seat(this.roomId, request), server }));
      this.#refresh();
      return answer;
    }

    /** Our rooms drain in their own time. */
    override onBeforeShutdown(): void {}

    override onDispose(): void {
      clearInterval(this.#refresher);
    }

    #refresh(): void {
      const info = rooms.find(this.roomId);
      if (!info) void this.disconnect();
      else if (info.players !== this.metadata.players || info.spectators !== this.metadata.spectators)
        void this.setMetadata(info);
    }
  };
}

function orRefusal<Result extends object>(work: () => Result): Result | string {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof JoinError) return `refused ${thrown.reason} ${thrown.problem}`;
    throw thrown;
  }
}

export function refusalIn(text: string): JoinError | undefined {
  const [, reason, problem] = /^refused (\S+) (.*)/s.exec(text) ?? [];
  return reason ? new JoinError(reason, problem!) : undefined;
}
