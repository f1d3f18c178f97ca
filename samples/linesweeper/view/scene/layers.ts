export const LAYER = { night: 0, well: 1, glass: 2, light: 3, words: 4 };
