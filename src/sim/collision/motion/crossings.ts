import { Impact } from '../geometry/impact.ts';
import { TOUCH } from '../geometry/tolerance.ts';
import { Nearby } from '../space/nearby.ts';
import { Probe } from '../space/probe.ts';
import { Blow, type Mover } from './mover.ts';

// Scratch, good within one call.
const nearby = /* @__PURE__ */ new Nearby();
const probe = /* @__PURE__ */ new Probe();
const impact = /* @__PURE__ */ new Impact();
const blow = /* @__PURE__ */ new Blow();

/**
 * Reports what a mover went through on a straight way from (fromX, fromY) to where it is: triggers, and whatever its own
 * triggers met. One that nothing stops gives `struck`, which hears of the solids too, with the distance still to go.
 */
export function reportCrossings(
  mover: Mover,
  fromX: number,
  fromY: number,
  struck?: (blow: Blow) => void,
): void {
  const { space, x: toX, y: toY } = mover;
  const length = Math.sqrt((toX - fromX) * (toX - fromX) + (toY - fromY) * (toY - fromY));
  const towardX = (toX - fromX) / length;
  const towardY = (toY - fromY) / length;
  for (let k = 0; k < mover.parts.length && length > 0; k++) {
    const own = mover.parts[k]!;
    mover.x = fromX;
    mover.y = fromY;
    const { x, y } = mover.placed(own);
    probe.aroundShape(own.convex, x, y).along(towardX, towardY, length);
    const slots = nearby.slotsIn(space, probe);
    nearby.count = 0;
    for (let i = 0; i < slots.count; i++) {
      const part = space.parts[slots.items[i]!]!;
      const wanted = struck !== undefined || own.trigger || part.trigger;
      if (wanted && own.meets(part) && !mover.passes?.(part)) nearby.add(space, part, probe, true);
    }
    for (let i = 0; i < nearby.count; i++) {
      const piece = nearby.pieces[i]!;
      if (!impact.find(own.convex, piece.convex, piece.x - x, piece.y - y, towardX, towardY, length))
        continue;
      const { distance, gap } = impact;
      const solid = !own.trigger && !piece.part.trigger;
      if (impact.depth > TOUCH || (solid && piece.oneWay && !piece.part.facesUp(-gap.x, -gap.y))) continue;
      if (solid && own.oneWay && !own.facesUp(gap.x, gap.y)) continue;
      mover.x = fromX + towardX * distance;
      mover.y = fromY + towardY * distance;
      blow.set(own, piece, (length - distance) * (towardX * gap.x + towardY * gap.y), -gap.x, -gap.y);
      mover.report(blow);
      if (solid) struck?.(blow);
    }
  }
  mover.x = toX;
  mover.y = toY;
}
