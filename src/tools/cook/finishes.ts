import type { ModelMaterial } from '../../core/formats/index.ts';

/** The fields of a material that a game pays for only if it uses them. */
export const FINISHES = ['anisotropy', 'iridescence', 'transmission'] as const;

export type Finish = (typeof FINISHES)[number];

/** For an asset's entry. The cooker has no schemas, so in content's text each counts wherever it is a word. */
export function finishesOf(source: string | readonly ModelMaterial[]): { finishes?: Finish[] } {
  const finishes = FINISHES.filter((name) =>
    typeof source === 'string'
      ? new RegExp(`\\b${name}\\b`).test(source)
      : source.some((material) => material[name] > 0),
  );
  return finishes.length > 0 ? { finishes } : {};
}
