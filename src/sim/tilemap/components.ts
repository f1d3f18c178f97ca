import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, color, integer, oneOf, string, vec2 } from '../../core/schema/index.ts';
import { BLEND_MODES } from '../appearance/index.ts';
import { editsSchema } from './edits.ts';

function placeInLevel() {
  return {
    map: asset('map'),
    level: string(),
    /** Where it is drawn among sprites' layers. */
    layer: integer(),
  };
}

function placeInMap() {
  return {
    ...placeInLevel(),
    /** Among the level's layers, or its objects. */
    index: integer(0, { min: 0 }),
    /** The editor's. It prevails over `index`, which an edit to the map can shift. */
    id: string(),
  };
}

function drawnFields() {
  return {
    blend: oneOf(BLEND_MODES),
    visible: boolean(true),
    /** Multiplies it. The alpha fades it. */
    tint: color(),
    /** 1 moves with the world, and 0 stays on the screen. It changes only the picture. */
    parallax: vec2({ x: 1, y: 1 }),
  };
}

/** A map's layer of tiles, with its origin at the entity's `Transform2`. The tiles stay in the asset. */
export const TileLayer = /* @__PURE__ */ (() =>
  component('TileLayer', {
    ...placeInMap(),
    ...drawnFields(),
    /** As a sprite's, for each tile by the centre of its cell. A tile's property `ySortOffset` lowers that point. */
    ySort: boolean(),
    /** Draws an IntGrid's numbers in their colours, in place of any tiles. */
    showValues: boolean(),
    /** Where the layer differs from the asset. `writeTiles` keeps it. */
    edits: editsSchema(),
  }))();

/** A map's layer of one image, with its top left corner at the entity's `Transform2`. */
export const ImageLayer = /* @__PURE__ */ (() =>
  component('ImageLayer', { ...placeInMap(), ...drawnFields() }))();

/** Draws the tile of one of a map's objects. */
export const TileObject = /* @__PURE__ */ (() =>
  component('TileObject', {
    ...placeInMap(),
    ...drawnFields(),
    /** As a sprite's, by the point that the editor gives as the object's position. */
    ySort: boolean(),
    /** Which point of the object lies on the entity's position. */
    anchor: oneOf(['center', 'origin']),
  }))();

/** Fills a level's rectangle with its `tint`, or for an infinite map all that is in sight. */
export const LevelBackground = /* @__PURE__ */ (() =>
  component('LevelBackground', { ...placeInLevel(), ...drawnFields() }))();

/** Says which of a map's objects the entity came from. `objectOf` gives its shape and properties. */
export const MapObject = /* @__PURE__ */ (() => component('MapObject', placeInMap()))();
