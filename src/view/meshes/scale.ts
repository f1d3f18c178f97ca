import type { Viewpoint } from '../cameras/index.ts';
import type { Device } from '../gpu/index.ts';

export const LEAST_SCALE = 0.25;
export const MOST_SCALE = 2;

/** The viewpoint with the area that its scene is drawn at. A camera's picture has a size of its own, and keeps it. */
export function atScale(viewpoint: Viewpoint, scale: number, { limits }: Device): Viewpoint {
  const { area, pictureOf } = viewpoint;
  if (pictureOf || scale === 1 || !(scale >= LEAST_SCALE && scale <= MOST_SCALE)) return viewpoint;
  const fitting = Math.min(scale, limits.textureSize / Math.max(area.width, area.height));
  const [width, height] = [area.width, area.height].map((side) => Math.max(Math.round(side * fitting), 1));
  return { ...viewpoint, area: { left: 0, top: 0, width: width!, height: height! } };
}
