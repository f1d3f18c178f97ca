// Which entity a click or a box means.

import { Rect } from '../../../../core/spatial/index.ts';

/** A path, after those of the instances that it lies in, outermost first. */
export function levelsOf(path: string, exists: (path: string) => boolean): string[] {
  const ids = path.split('/');
  return ids.map((_, last) => ids.slice(0, last + 1).join('/')).filter(exists);
}

/**
 * The outermost instance, unless the selection is already that or inside it, and so on inward. With `stays`, a level
 * that is selected is itself the answer, as it must be for dragging it or dropping it from the selection.
 */
export function levelFor(
  levels: readonly string[],
  selection: readonly string[],
  stays = false,
): string | undefined {
  const held = stays ? levels.findLast((level) => selection.includes(level)) : undefined;
  const isEntered = (level: string): boolean =>
    selection.some((path) => (path === level && selection.length === 1) || path.startsWith(`${level}/`));
  return held ?? levels.find((level) => !isEntered(level)) ?? levels.at(-1);
}

/** Half is enough, so a box needn't be exact, and yet doesn't take the floor under what it was drawn round. */
export function isBoxed(area: Readonly<Rect>, box: Readonly<Rect>): boolean {
  const whole = Rect.grow(area, 0.5);
  const part = Rect.intersection(whole, box);
  return part !== undefined && 2 * part.width * part.height >= whole.width * whole.height;
}
