import { SlotSet } from '../../core/ecs/index.ts';
import type { Census } from './census.ts';
import type { Subject } from './subject.ts';

/** Only every so many updates become baselines, so that clients at different delays mostly share theirs. */
const BASELINE_SPACING = 3;
/** An interest rule is asked about an unseen entity that keeps changing at one update in this many. */
const REVIEW_SPACING = 4;
/** And about this many of those that haven't changed, at each. */
const SWEEP = 256;

/** The latest update, sorted once into the forms that each client's feed goes through quickest. */
export class Bulletin {
  /** The entities whose common facets have changed, and which of the set's words hold any. */
  readonly changed = new SlotSet();
  readonly words: number[] = [];
  /** Resources, and what has an owner or large values, if it has changed. */
  readonly special: Subject[] = [];
  /** The roots that an interest rule is to be asked about, besides those that are seen and have changed. */
  readonly reviewed: Subject[] = [];
  /** This update, once acknowledged, replaces a baseline from before this tick. */
  supersedes = 0;
  readonly #census: Census;
  /** The ticks of the latest updates, newest last. */
  readonly #ticks: number[] = [];
  #updates = 0;
  /** Those that changed at the last update, and weren't reviewed. */
  readonly #putOff: Subject[] = [];
  #sweptTo = 0;

  constructor(census: Census) {
    this.#census = census;
  }

  update(): void {
    const { tick, changed, scheme } = this.#census;
    // What changes seldom, or whose packets were lost, can't wait for the next such update.
    const stale = this.#ticks.push(tick) > BASELINE_SPACING ? this.#ticks.shift()! : 0;
    this.supersedes = this.#updates++ % BASELINE_SPACING === 0 ? tick : Math.max(stale, 0);
    for (const word of this.words) this.changed.words[word] = 0;
    this.words.length = this.special.length = 0;
    for (const subject of changed) {
      const { index, common } = subject;
      const isResource = index < scheme.resources.length;
      if (isResource || subject.own || common.largeAt === tick) this.special.push(subject);
      if (isResource || common.changedAt !== tick) continue;
      this.changed.reserve(index + 1);
      if (this.changed.words[index >> 5] === 0) this.words.push(index >> 5);
      this.changed.add(index);
    }
    if (typeof scheme.online.interest === 'function') this.#review();
  }

  #review(): void {
    const { tick, touched, subjects } = this.#census;
    const { reviewed } = this;
    const putOff = this.#putOff;
    const previous = this.#ticks.at(-2);
    reviewed.length = 0;
    for (const subject of putOff)
      if (subject.touchedAt !== tick && subjects[subject.index] === subject) reviewed.push(subject);
    putOff.length = 0;
    for (const subject of touched) {
      if (subject.parent) continue;
      const canWait =
        subject.touchedBefore === previous && (subject.index + this.#updates) % REVIEW_SPACING !== 0;
      (canWait ? putOff : reviewed).push(subject);
    }
    for (let left = Math.min(SWEEP, subjects.length); left > 0; left--) {
      const subject = subjects[(this.#sweptTo = (this.#sweptTo + 1) % subjects.length)];
      if (subject && subject.touchedAt !== tick) reviewed.push(subject);
    }
  }
}
