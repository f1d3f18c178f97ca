import { JoinError, type Admission } from '../../net/connection/index.ts';
import { byAppeal, hasSeat, type Placement, type SeatRequest } from './placement.ts';

/** A list of another process's rooms can be out of date. */
const ROOMS_TRIED = 4;
const TRY_ANOTHER = ['room-full', 'room-closed', 'room-missing', 'server-draining'];

/** Seats players who name no room. They take turns, or a crowd that came at once would each open one. */
export class QuickJoin {
  readonly #placement: Placement;
  #last: Promise<unknown> = Promise.resolve();

  constructor(placement: Placement) {
    this.#placement = placement;
  }

  seat(request: SeatRequest): Promise<Admission> {
    const seated = this.#last.then(() => this.#seat(request));
    this.#last = seated.catch(() => {});
    return seated;
  }

  async #seat(request: SeatRequest): Promise<Admission> {
    const placement = this.#placement;
    const tried = new Set<string>();
    while (tried.size < ROOMS_TRIED) {
      const rooms = (await placement.list()).filter(({ code }) => !tried.has(code));
      const [best] = request.spectate
        ? rooms.sort((one, other) => other.players - one.players)
        : rooms.filter(hasSeat).sort(byAppeal);
      if (!best) break;
      tried.add(best.code);
      try {
        return await placement.seat(best.code, request);
      } catch (thrown) {
        if (!(thrown instanceof JoinError && TRY_ANOTHER.includes(thrown.reason))) throw thrown;
      }
    }
    if (request.spectate && tried.size > 0)
      throw new JoinError('room-full', 'No match has room for another spectator.');
    return placement.seat((await placement.open({})).code, request);
  }
}
