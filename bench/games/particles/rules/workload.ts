/** The screen's side, in pixels. */
export const SIZE = 512;
/** From the screen's centre. */
export const NOZZLE = { x: 0, y: -200 };
