import type { Props } from 'tickwright/ui';
import { content } from '#content';

export const INK = '#2a1b33';
export const GOLD = '#ffc145';
export const COATS = [
  { name: 'Red', color: '#f2606b' },
  { name: 'Blue', color: '#4fa0f0' },
  { name: 'Green', color: '#5cc455' },
  { name: 'Violet', color: '#b477e8' },
] as const;

/** Of content/creatures.png. `load` is one wedge on a mouse's back, and the next three are more. */
export const FRAME = { cheese: 26, load: 28 };

export const PIXELS = {
  font: content.pixels,
  size: 8,
  color: '#fff4e0',
  textAlign: 'center',
} satisfies Props;
