import { SlotSet, wordsFor } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Census } from './census.ts';
import { Listing, wordOf } from './marks.ts';

/** Only every so many updates become baselines, so that clients at different delays mostly share theirs. */
const BASELINE_SPACING = 3;
/** An interest rule is asked about an unseen entity that keeps changing at one update in four: these take a turn. */
const EVERY_FOURTH = 0x11111111;
/** And about this many of those that haven't changed, at each. */
const SWEEP = 256;

/** The latest update, sorted once into the forms that each client's feed goes through quickest. */
export class Bulletin {
  /**
   * What an interest rule is to be asked, in threes: a word of indexes, the roots in it to ask about, and those to ask
   * about if they are seen. The last have changed, and no news is sent of a root that the rule has just hidden.
   */
  readonly reviews: number[] = [];
  /** By index: the handles of those roots. */
  readonly ids: Entity[] = [];
  /** This update, once acknowledged, replaces a baseline from before this tick. */
  supersedes = 0;
  readonly #census: Census;
  /** The ticks of the latest updates, newest last. */
  readonly #ticks: number[] = [];
  #updates = 0;
  /** Those that were touched at the last update, and which of them weren't reviewed. */
  readonly #touchedBefore = new Listing();
  readonly #putOff = new Listing();
  readonly #reviewed = new Listing();
  /** The roots that a rule decides. */
  readonly #ruled = new SlotSet();
  #sweptTo = 0;

  constructor(census: Census) {
    this.#census = census;
  }

  update(): void {
    const { tick, scheme } = this.#census;
    // What changes seldom, or whose packets were lost, can't wait for the next such update.
    const stale = this.#ticks.push(tick) > BASELINE_SPACING ? this.#ticks.shift()! : 0;
    this.supersedes = this.#updates++ % BASELINE_SPACING === 0 ? tick : Math.max(stale, 0);
    if (typeof scheme.online.interest !== 'function') return;
    this.#findRuled();
    this.#chooseReviewed();
    this.#listReviews();
  }

  #findRuled(): void {
    const { gone, restructured } = this.#census;
    const { ids } = this;
    const ruled = this.#ruled;
    for (const { index } of gone) ruled.delete(index);
    for (const { index, id, parent, isDormant } of restructured) {
      while (ids.length < index) ids.push(id);
      ids[index] = id;
      if (parent || isDormant) ruled.delete(index);
      else ruled.add(index);
    }
  }

  #listReviews(): void {
    const { changed } = this.#census.sampler;
    const reviewed = this.#reviewed;
    this.reviews.length = 0;
    for (const word of new Set([...reviewed.words, ...changed.words])) {
      const ruled = wordOf(this.#ruled, word);
      this.reviews.push(word, reviewed.wordAt(word) & ruled, changed.wordAt(word) & ruled);
    }
  }

  #chooseReviewed(): void {
    const { touched, subjects } = this.#census;
    const reviewed = this.#reviewed;
    const putOff = this.#putOff;
    const touchedBefore = this.#touchedBefore;
    reviewed.clear();
    for (const word of putOff.words) reviewed.addWord(word, putOff.wordAt(word) & ~touched.wordAt(word));
    putOff.clear();
    for (const word of touched.words) {
      const waiting =
        touched.wordAt(word) & touchedBefore.wordAt(word) & ~(EVERY_FOURTH << (-this.#updates & 3));
      putOff.addWord(word, waiting);
      reviewed.addWord(word, touched.wordAt(word) & ~waiting);
    }
    touchedBefore.clear();
    for (const word of touched.words) touchedBefore.addWord(word, touched.wordAt(word));
    for (let left = wordsFor(Math.min(SWEEP, subjects.length)); left > 0; left--) {
      const word = (this.#sweptTo = (this.#sweptTo + 1) % wordsFor(subjects.length));
      reviewed.addWord(word, ~touched.wordAt(word));
    }
  }
}
