import type { FontFacts } from '../face.ts';

// Inter's Latin subset, from @fontsource/inter. LICENSE.txt has its terms. The two modules are its cooked files, which
// `UPDATE_GOLDEN=1 npx vitest run default-font` writes again.

const INTER = {
  family: 'Inter',
  italic: false,
  unitsPerEm: 2048,
  ascent: 1984,
  descent: -494,
  lineGap: 0,
  coverage: [
    0, 0, 32, 126, 160, 255, 305, 305, 338, 339, 699, 710, 730, 732, 768, 777, 803, 803, 8194, 8260, 8364,
    8364, 8482, 8482, 8593, 8595, 8722, 8722, 65279, 65279,
  ],
  preload: true,
};

export const DEFAULT_FONTS: readonly { facts: FontFacts; fetch(): Promise<{ default: string }> }[] = [
  { facts: { ...INTER, weight: 400 }, fetch: () => import('./inter-regular.ts') },
  { facts: { ...INTER, weight: 700 }, fetch: () => import('./inter-bold.ts') },
];
