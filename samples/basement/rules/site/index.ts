export { Layouts, roomsOf } from './layouts.ts';
export {
  CELL,
  doorLevelAt,
  indexOf,
  isSameCell,
  isWalkable,
  Place,
  roomAt,
  roomById,
  setDoorLevel,
  setTile,
  Site,
  tileAt,
  TILES,
  TOP_CLEARANCE,
  walkGrid,
} from './site.ts';
export type { Room, Tile } from './site.ts';
export { laySite } from './survey.ts';
export type { Fixture } from './survey.ts';
