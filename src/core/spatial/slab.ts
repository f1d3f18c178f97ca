// Where a ray enters and leaves the space between `min` and `max` on one axis. A ray that runs along
// the slab is settled without dividing, since on a face that would be 0 / 0.

export function slabEntry(origin: number, direction: number, min: number, max: number): number {
  if (direction === 0) return origin >= min && origin <= max ? -Infinity : Infinity;
  return ((direction > 0 ? min : max) - origin) / direction;
}

export function slabExit(origin: number, direction: number, min: number, max: number): number {
  return direction === 0 ? Infinity : ((direction > 0 ? max : min) - origin) / direction;
}
