// Shapes rest exactly against each other, with no skin between them, so a body 16 wide fits a gap of 16. These lengths
// are far below anything that shows, in metres or in pixels, and far above rounding up to 10⁸ units from the origin.

/** A sweep passes whatever it would sink into by less than this, which is why no join in a floor catches it. */
export const GRAZE = 1e-6;
/** Shapes that are no further apart than this touch, and those that are no deeper in don't overlap. */
export const TOUCH = 1e-5;
/** A length or a cosine that is rounding alone. */
export const NOISE = 1e-9;
/** What bounds are widened by, so that no rounding in them hides a touch. */
export const PADDING = 1e-4;
