import type { Mix } from '../../sim/animation/index.ts';
import { grown } from '../render/index.ts';

const NUMBERS_PER_CLIP = 5;

/** Remembers a mix, so that a model that stands still isn't posed again. */
export class ShownMix {
  /** -1 while it knows none. */
  count = -1;
  #numbers: Float64Array = new Float64Array(0);
  readonly #masks: (Uint8Array | null)[] = [];

  /** Says whether it differs from the last. */
  take(mix: Mix): boolean {
    const { count, clips, times, weights, layers } = mix;
    const old = (this.#numbers = grown(this.#numbers, count * NUMBERS_PER_CLIP));
    let differs = count !== this.count;
    this.count = count;
    for (let i = 0, at = 0; i < count; i++, at += NUMBERS_PER_CLIP) {
      const { weight, additive, mask } = mix.layerAt(layers[i]!);
      const layer = layers[i]! * 2 + (additive ? 1 : 0);
      differs ||= old[at] !== times[i] || old[at + 1] !== weights[i] || old[at + 2] !== clips[i];
      differs ||= old[at + 3] !== layer || old[at + 4] !== weight || this.#masks[i] !== mask;
      old[at] = times[i]!;
      old[at + 1] = weights[i]!;
      old[at + 2] = clips[i]!;
      old[at + 3] = layer;
      old[at + 4] = weight;
      this.#masks[i] = mask;
    }
    return differs;
  }
}
