export { ERASER, turned } from './brush.ts';
export type { Brush, BrushTurn } from './brush.ts';
export { newMapText } from './json-map.ts';
export {
  addLayer,
  addTileset,
  changeLayer,
  checkMapSize,
  checkSheet,
  entityFor,
  gridOf,
  layerEntities,
  removeLayer,
  resizeMap,
  showLayer,
  tileIds,
} from './layer-edits.ts';
export type { LayerEntity, PlacedMap } from './layer-edits.ts';
export { cropped, sheetSize } from './map-file.ts';
export type { FileLayer, MapFile, Sheet } from './map-file.ts';
export { firstGids, GID_MASK, paintedMap, placementOf, withStroke } from './painted.ts';
export type { CellChanges } from './painted.ts';
export { foreignMapProblem, layerProblem, readMapFile } from './read-map.ts';
export { areaBetween, Stroke } from './stroke.ts';
