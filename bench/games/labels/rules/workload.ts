export const COUNT = 2000;
/** The screen's side, in pixels. */
export const SIZE = 1024;
export const FONT_SIZE = 9;
const COLUMNS = 25;

/** Of a label's top left, from the screen's. */
export function placeOf(label: number): { x: number; y: number } {
  return { x: 10 + (label % COLUMNS) * 40, y: 30 + Math.floor(label / COLUMNS) * 12 };
}

/** It differs at every tick, and has from one to five figures. */
export function textOf(label: number, tick: number): string {
  return `x${(label * 7919 + tick * 613) % 10 ** (1 + (label % 5))}`;
}
