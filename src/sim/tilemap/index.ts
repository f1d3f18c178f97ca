export type {
  MapCell,
  MapData,
  MapLayerData,
  MapLevelData,
  MapObjectData,
  MapProperties,
  MapShape,
  MapTileset,
} from '../../core/formats/index.ts';
export { ImageLayer, MapObject, TileLayer } from './components.ts';
export { objectOf, readLevel, readMap, readTiles } from './read.ts';
export type { Tile, TileGrid } from './tile-grid.ts';
