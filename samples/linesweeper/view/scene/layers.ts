/** From the back. The great bursts go behind the glass, so that the stack can still be read. */
export const LAYER = { night: 0, well: 1, blaze: 2, glass: 3, sparks: 4, words: 5 };
