import type { Simulation } from '../../sim/simulation/index.ts';
import { Bulletin } from './bulletin.ts';
import { Census } from './census.ts';
import { Encodings } from './encodings.ts';
import { Feed, type FeedOptions, type Shared } from './feed.ts';
import { Places } from './places.ts';

/** The server's side of replication, for one simulation. It reads the world and never writes it. */
export class Replicator {
  readonly #simulation: Simulation;
  readonly #shared: Shared;
  readonly #feeds = new Set<Feed>();

  constructor(simulation: Simulation) {
    const census = new Census(simulation);
    const { interest } = census.scheme.online;
    const cellSize = typeof interest === 'object' ? interest.distance || 1 : undefined;
    this.#simulation = simulation;
    this.#shared = {
      census,
      bulletin: new Bulletin(census),
      encodings: new Encodings(census),
      places: new Places(census, cellSize),
    };
  }

  /** Takes in what has changed, once for all clients. Call it after each tick that is sent; a second call does nothing. */
  capture(): void {
    const { census, bulletin, encodings, places } = this.#shared;
    // As an integer: the clock gives a double, which V8 would box in every field that holds a tick.
    const tick = this.#simulation.tick | 0;
    if (tick <= census.tick) return;
    census.update(tick);
    places.update();
    bulletin.update();
    encodings.clear();
    for (const feed of this.#feeds) feed.update();
  }

  /** Starts from nothing, for a player or, with null, a spectator. */
  open(player: number | null, options: FeedOptions): Feed {
    const feed: Feed = new Feed(this.#shared, player, options, () => this.#feeds.delete(feed));
    this.#feeds.add(feed);
    return feed;
  }
}
