const LIGHT = 'we blend in linear light';
const SAMPLING = `${LIGHT}, and sample objects that are scaled or lie between pixels in our own way`;

/** Maps that the rasterizer reads, but can't draw. */
export const UNLIKE = { 'own/blends.tmx': 'Tiled 1.8 has no blend modes' };

/** Any other map may differ in no pixel. `percent` is of the pixels, and `most` is the greatest difference, of 255. */
export const DIFFERENCES = {
  'own/tints.tmx': { percent: 23, most: 22, reason: LIGHT },
  'tiled/hex-iso/maps/hexagonal/finite_flat_top_even.tmx': { percent: 0.05, most: 55, reason: LIGHT },
  'tiled/hex-iso/maps/isometric/finite_diamond.tmx': { percent: 0.6, most: 40, reason: LIGHT },
  'tiled/rs-tiled/tiled_image_layers.tmx': {
    percent: 0.8,
    reason: 'Tiled 1.8 ignores a tint that has no "#"',
  },
  'tiled/sticker-knight/map/sandbox.tmx': { percent: 5, reason: SAMPLING },
  'tiled/sticker-knight/map/sandbox2.tmx': { percent: 6.3, most: 55, reason: LIGHT },
  'tiled/sticker-knight/sticker-knight.world': {
    percent: 0.01,
    most: 3,
    reason: 'rounding, in a picture that is scaled down',
  },
  'tiled/sticker-knight/ui/title.json': { percent: 2, reason: SAMPLING },
};
