import { castRay2, Character2, Collider2, Transform2 } from 'tickwright';
import type { Frame } from 'tickwright/view';

const DOWN = { x: 0, y: -1 };

/** A box stands on a slope by its corner. This lowers each walker's picture until its middle touches. */
export function openFooting(frame: Frame): void {
  frame.eachFrame(() =>
    frame.game.each([Character2, Collider2, Transform2], ({ grounded }, box, { x, y }, walker) => {
      if (!grounded) return;
      const sole = { x, y: y + box.offset.y - box.height / 2 };
      const ground = castRay2(frame.game, sole, DOWN, { distance: box.width / 2 + 1, mask: ['default'] });
      if (ground) frame.override(walker, { offset: { y: -ground.distance } });
    }),
  );
}
