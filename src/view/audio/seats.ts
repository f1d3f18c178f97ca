import type { MixVoice } from './voice.ts';

/** A loop must matter this much more than a voice to displace it, or two alike would keep changing places. */
const LOOP_MARGIN = 1.5;

/** Decides which voices are heard. */
export class Seats {
  cap = 32;
  readonly taken: MixVoice[] = [];
  /** The voices that should be heard and aren't yet. `settle` empties it. */
  readonly hopeful: MixVoice[] = [];
  readonly #newcomers = new Set<MixVoice>();

  /** A loop that loses waits for its turn, and any other sound ends. */
  settle(): void {
    const { taken, hopeful } = this;
    while (taken.length > this.cap) this.#unseat(this.#weakest(undefined)!);
    if (hopeful.length === 0) return;
    for (const voice of hopeful) {
      if (!this.#makeRoom(voice)) this.#turnAway(voice);
      else {
        taken.push(voice);
        this.#newcomers.add(voice);
      }
    }
    // Only now, so that a hundred hits in one frame make no more channels than are kept.
    for (const voice of this.#newcomers) if (!voice.isEnded) voice.sound();
    this.#newcomers.clear();
    hopeful.length = 0;
  }

  #makeRoom(voice: MixVoice): boolean {
    const { key, instances } = voice.plan;
    let alike = 0;
    if (instances < Infinity) for (const other of this.taken) if (other.plan.key === key) alike++;
    if (alike < instances && this.taken.length < this.cap) return true;
    const rival = this.#weakest(alike < instances ? undefined : key)!;
    const lead = voice.plan.priority - rival.plan.priority;
    const { loops } = voice.track;
    const retriggers = alike >= instances && !loops && !this.#newcomers.has(rival);
    const wins =
      lead === 0 ? retriggers || voice.weight > rival.weight * (loops ? LOOP_MARGIN : 1) : lead > 0;
    if (wins) this.#unseat(rival);
    return wins;
  }

  #weakest(key: string | undefined): MixVoice | undefined {
    let weakest: MixVoice | undefined;
    let least = Infinity;
    for (const voice of this.taken) {
      if (key !== undefined && voice.plan.key !== key) continue;
      const lead = weakest ? voice.plan.priority - weakest.plan.priority : -1;
      if (lead > 0) continue;
      const { weight } = voice;
      if (lead === 0 && weight >= least) continue;
      weakest = voice;
      least = weight;
    }
    return weakest;
  }

  #unseat(voice: MixVoice): void {
    this.taken.splice(this.taken.indexOf(voice), 1);
    this.#newcomers.delete(voice);
    this.#turnAway(voice);
  }

  #turnAway(voice: MixVoice): void {
    if (voice.isPatient) voice.silence();
    else voice.end();
  }
}
