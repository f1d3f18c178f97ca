import type { Card } from './api.ts';

/** The engine's components whose fields read better when some share a row. */
export const BUILT_IN_CARDS: readonly Card[] = [
  {
    component: 'Transform2',
    view: ({ axes, rows }) => (
      <>
        {axes('Position', { X: 'x', Y: 'y' })}
        {rows('rotation')}
        {axes('Scale', { X: 'scaleX', Y: 'scaleY' })}
      </>
    ),
  },
  {
    component: 'Transform3',
    view: ({ axes, rows }) => (
      <>
        {axes('Position', { X: 'x', Y: 'y', Z: 'z' })}
        {rows('rotation', 'scale')}
      </>
    ),
  },
];
