import { Color } from 'tickwright';
import type { Kind } from '../rules/pieces.ts';

export const INK = '#08131f';
export const FOAM = '#f3efe4';
export const MIST = '#a3b8c6';
export const LAMP = '#ffc861';
export const CORAL = '#ff8570';
export const MINT = '#6fe3c1';

/** Shapes that mirror each other are far apart in hue and in lightness, so that they can't be mistaken. */
export const GLASS: Record<Kind, Color> = {
  I: Color.parse(LAMP),
  O: Color.parse('#f291bd'),
  T: Color.parse(MINT),
  S: Color.parse(CORAL),
  Z: Color.parse('#a8c4ff'),
  J: Color.parse('#e9e2cc'),
  L: Color.parse('#35a3c4'),
};

/** Glass that has lost its light. */
export const SPENT = Color.parse('#4a6072');

/** The glow on the horizon, from dusk at the first level to sunrise after the last. Alpha is daylight. */
export const HORIZONS = ['#b8584f30', '#6b3d7010', '#23396b00', '#14505c00', '#50509018', '#ffab6be0'].map(
  (hex) => Color.parse(hex),
);
