import type { EffectDefinition } from '../effects/index.ts';
import type { GamePass } from '../post/index.ts';

export interface FlatSettings {
  /** How much white adds again as a glow. Default 0, and 0.5 is usual. */
  readonly bloom: number;
  /** The brightness, as sRGB has it, at which colours start to glow. Default 0.7. */
  readonly threshold: number;
  /** Multiplies the light. Default 1. */
  readonly exposure: number;
  /** The game's own, in order. */
  readonly passes: readonly GamePass[];
  /** Whether the HUD goes through it too. Default false. */
  readonly hud: boolean;
}

export const DESCRIPTION: Pick<EffectDefinition<FlatSettings>, 'name' | 'settings'> = {
  name: 'postProcess2',
  settings: {
    bloom: { initial: 0, range: [0, 100] },
    threshold: { initial: 0.7, range: [0.1, 0.95] },
    exposure: { initial: 1, range: [0, 100] },
    passes: {
      initial: [],
      check: (value) => !Array.isArray(value) && 'Give a list such as [shaderPass(content.grain)].',
    },
    hud: { initial: false },
  },
};
