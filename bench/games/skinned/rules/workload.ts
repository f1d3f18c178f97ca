export const CHARACTERS = 500;
export const CHARACTER_SCALE = 4;
export const CLIPS = ['move0', 'move1'] as const;
/** The last joint of each limb, whose pose depends on all the others. */
export const TIPS = ['limb0-5', 'limb1-5', 'limb2-5', 'limb3-5', 'limb4-5'];

/** No two characters share a pose. `phase` is a fraction of both clips, and `mix` the second's weight. */
export function gaitOf(serial: number): { phase: number; mix: number } {
  return { phase: ((serial + 1) * 0.618_033_988_7) % 1, mix: 0.2 + (0.6 * serial) / CHARACTERS };
}
