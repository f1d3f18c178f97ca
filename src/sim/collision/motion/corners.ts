import { TOUCH } from '../geometry/tolerance.ts';
import type { Mover } from './mover.ts';

/**
 * A mover that was going along an axis has been stopped by its `blow`. Gives how far it must go along the other axis to
 * pass that corner, or 0 if that is more than a `share` of its size, or if the way isn't clear. It replaces the blow.
 */
export function wayRound(mover: Mover, towardX: number, towardY: number, share: number): number {
  const { convex, x, y } = mover.blow.piece;
  const sideX = Math.abs(towardY);
  const sideY = Math.abs(towardX);
  const forward =
    convex.radius + (sideX ? x + convex.maxX - mover.minX - mover.x : y + convex.maxY - mover.minY - mover.y);
  const back =
    convex.radius + (sideX ? mover.maxX + mover.x - x - convex.minX : mover.maxY + mover.y - y - convex.minY);
  const length = Math.min(forward, back);
  const sign = forward < back ? 1 : -1;
  if (length > share * (sideX ? mover.width : mover.height) + TOUCH) return 0;
  if (mover.sweep(sign * sideX, sign * sideY, length)) return 0;
  const { x: fromX, y: fromY } = mover;
  mover.x += sign * sideX * length;
  mover.y += sign * sideY * length;
  const blocked = mover.sweep(towardX, towardY, 2 * TOUCH);
  mover.x = fromX;
  mover.y = fromY;
  return blocked ? 0 : sign * length;
}
