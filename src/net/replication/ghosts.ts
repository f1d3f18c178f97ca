import { Ghost } from './ghost.ts';
import type { Origin } from './origins.ts';
import { ACK_WINDOW } from './packet.ts';
import type { State } from './shape.ts';

/** One record of a packet, read and not yet taken in. */
export interface News {
  index: number;
  id: number;
  origin: Origin | undefined;
  /** Undefined for a removal. */
  state: State | undefined;
  base: number;
  before: number;
}

/** All that a client has heard. Packets may come in any order. */
export class Ghosts {
  readonly byId = new Map<number, Ghost>();
  /** Those that have something yet to be shown. */
  readonly active = new Set<Ghost>();
  latestTick = -1;
  /** The time on show, and the earliest that anyone may still ask about. */
  shown = -Infinity;
  needed = -Infinity;
  /** The latest tick as of the last showing. What had a sample of that one was extrapolated, and not held. */
  latestShown = -1;
  isJoining = true;
  /** By index: what the latest packet said is there. */
  readonly #places = new Map<number, { tick: number; ghost: Ghost | undefined }>();
  #sweptAt = 0;

  /** The one that a delta is of. Once another has the index, the server refers to it no more. */
  at(index: number): Ghost | undefined {
    return this.#places.get(index)?.ghost;
  }

  take({ index, id, origin, state, base, before }: News, tick: number): void {
    let place = this.#places.get(index);
    if (!place) this.#places.set(index, (place = { tick: -1, ghost: undefined }));
    let ghost = state && this.byId.get(id);
    if (tick > place.tick) {
      if (state && !ghost) {
        this.byId.set(id, (ghost = new Ghost(id, index, origin!)));
        ghost.isEarly = this.isJoining;
      }
      if (place.ghost && place.ghost !== ghost) this.#end(place.ghost, tick);
      if (ghost) ghost.endsAt = Infinity;
      place.tick = tick;
      place.ghost = ghost;
    }
    if (!ghost) return;
    // What has been held still on screen sets out from there, and doesn't leap to where it would have been.
    const held = ghost.samples.at(-1)?.tick ?? Infinity;
    if (held < this.shown && held < this.latestShown && this.shown < tick)
      state!.setOut = Math.max(state!.setOut, this.shown);
    ghost.add(state!, base, before);
    ghost.prune(Math.max(this.needed, tick - ACK_WINDOW));
    this.active.add(ghost);
  }

  /** Ends those of which nothing has been heard since a tick. */
  endSilent(since: number): void {
    for (const place of this.#places.values()) {
      if (!place.ghost || place.tick >= since) continue;
      this.#end(place.ghost, since);
      place.ghost = undefined;
      place.tick = since;
    }
  }

  /** While nothing is shown, as in a hidden tab, forgets those that came and went unseen. */
  sweep(): void {
    const horizon = this.latestTick - ACK_WINDOW;
    if (this.shown >= horizon || this.#sweptAt >= horizon) return;
    this.#sweptAt = this.latestTick;
    for (const ghost of this.active)
      if (ghost.entity === undefined && ghost.endsAt < horizon) this.forget(ghost);
  }

  forget(ghost: Ghost): void {
    this.byId.delete(ghost.id);
    this.active.delete(ghost);
    for (const sample of ghost.samples) sample.shape.release(sample);
  }

  #end(ghost: Ghost, tick: number): void {
    ghost.endsAt = tick;
    this.active.add(ghost);
  }
}
