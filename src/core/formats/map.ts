export { CHUNK_SIDE, decodeChunk, encodeChunk } from './map-cells.ts';
export { cellAt, cellCenter, cellOutline, cellsAround, project, tileCorner } from './map-grid.ts';
export { FLIP_DIAGONAL, FLIP_X, FLIP_Y, tileImage, TURN_120 } from './map-tiles.ts';
export type * from './map-types.ts';
