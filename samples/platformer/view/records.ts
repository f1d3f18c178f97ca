// Each level's best run, which outlives the tab.

import { integer, list, map, string, struct, type Frozen, type ValueOf } from 'tickwright';
import { openSettings, type Settings } from 'tickwright/saves';
import type { Frame } from 'tickwright/view';
import { LEVELS } from '../rules/levels.ts';
import { Finished, Run, Trail, TRAIL } from '../rules/state.ts';

const Best = struct({ ticks: integer(), trail: list(integer()) });
type Best = Frozen<ValueOf<typeof Best>>;

/** By the map's name, so that levels can be put in another order. */
const FIELDS = { bests: map(string(), Best) };

export class Records {
  #beaten: Best | undefined;
  #settings: Settings<typeof FIELDS> | undefined;
  readonly #frame: Frame;

  constructor(frame: Frame) {
    this.#frame = frame;
    void openSettings(frame.host, FIELDS).then((opened) => (this.#settings = opened));
    frame.subscribe(Finished, () => this.#enter());
  }

  bestOf(level: number): Best | undefined {
    return this.#settings?.values.bests.get(LEVELS[level]!.name);
  }

  /** The run to beat. At the finish it is still the old one, for the results to compare. */
  get rival(): Best | undefined {
    const { level, phase } = this.#frame.game.get(Run);
    return phase === 'finished' ? this.#beaten : this.bestOf(level);
  }

  #enter(): void {
    const { level, ticks } = this.#frame.game.get(Run);
    this.#beaten = this.bestOf(level);
    if (!this.#settings || (this.#beaten && this.#beaten.ticks <= ticks)) return;
    const steps = this.#frame.game.get(Trail).steps;
    const trail = Array.from(steps).slice(0, Math.ceil(ticks / TRAIL.every) * TRAIL.stride);
    const bests = new Map(this.#settings.values.bests).set(LEVELS[level]!.name, { ticks, trail });
    // Where storage is blocked it lasts for this visit, and the settings screen says so.
    this.#settings.set({ bests }).catch(() => {});
  }
}
