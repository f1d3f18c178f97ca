// All that outlives the tab: the round in play, the player's settings and the high scores.

import { boolean, struct } from 'tickwright';
import { openSaves, openSettings, type Saves, type Settings } from 'tickwright/saves';
import { preferenceFields } from 'tickwright/ui';
import type { Frame } from 'tickwright/view';
import { HANDLING, USUAL_HANDLING } from '../rules/controls.ts';
import { Ended, Round, Score } from '../rules/state.ts';
import { placed, SCORE_FIELDS, signed, type HighScore } from '../shared/scores.ts';

const FIELDS = {
  ...preferenceFields(),
  handling: struct(HANDLING),
  swapThumbs: boolean(),
  ...SCORE_FIELDS,
};
/** They stand in for the moment that storage takes to open. */
const UNOPENED = {
  handling: USUAL_HANDLING,
  swapThumbs: false,
  firstLevel: 1,
  name: '',
  scores: [] as readonly HighScore[],
};

export class Store {
  readonly settings: Promise<Settings<typeof FIELDS>>;
  /** Where the round that has just ended stands among the high scores, from 0. */
  rank: number | undefined;
  #settings: Settings<typeof FIELDS> | undefined;
  #saves: Saves | undefined;
  #unloaded = false;

  constructor(frame: Frame) {
    this.settings = openSettings(frame.host, FIELDS).then((opened) => (this.#settings = opened));
    void this.#keepRound(frame);
    frame.subscribe(Ended, () => {
      const { points, lines } = frame.game.get(Score);
      this.rank = frame.game.get(Round).watching ? undefined : this.#enter(points, lines);
    });
  }

  get values(): typeof UNOPENED {
    return this.#settings?.values ?? UNOPENED;
  }

  /** What the player should be told. */
  get trouble(): 'unsaved' | 'unloaded' | undefined {
    if (this.#saves?.status.problem || this.#settings?.status.problem) return 'unsaved';
    return this.#unloaded ? 'unloaded' : undefined;
  }

  /** In force at once. A write that fails shows in `trouble`. */
  set(changes: Parameters<Settings<typeof FIELDS>['set']>[0]): void {
    this.#settings?.set(changes).catch(() => {});
  }

  /** Signs the latest score, which is stored already, so that closing the tab while typing loses nothing. */
  sign(name: string): void {
    this.set({ name, scores: signed(this.values.scores, this.rank, name) });
  }

  #enter(points: number, lines: number): number | undefined {
    const { scores, name } = this.values;
    const place = placed(scores, { name, points, lines });
    if (place) this.set({ scores: place.scores });
    return place?.rank;
  }

  async #keepRound(frame: Frame): Promise<void> {
    const saves = (this.#saves = await openSaves(frame.host));
    try {
      // After an edit, the view starts again in a game that is under way.
      if ((await saves.list()).length > 0 && frame.tick === 0) await saves.recover('auto');
    } catch {
      this.#unloaded = true;
    }
    if (frame.signal.aborted) return;
    const autosave = saves.autosave({ seconds: 5 });
    // A player who pauses is likely to leave, and a closing tab may not wait for a write.
    let paused = frame.paused;
    frame.eachFrame(() => {
      if (frame.paused && !paused) autosave.flush().catch(() => {});
      paused = frame.paused;
    });
    frame.signal.addEventListener('abort', () => autosave.stop());
  }
}
