import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, integer, oneOf, string } from '../../core/schema/index.ts';
import { BLEND_MODES } from '../appearance/index.ts';

function placeInMap() {
  return {
    map: asset('map'),
    level: string(),
    /** Among the level's layers, or its objects. */
    index: integer(0, { min: 0 }),
    /** Where it is drawn among sprites' layers. */
    layer: integer(),
  };
}

function layerFields() {
  return { ...placeInMap(), blend: oneOf(BLEND_MODES), visible: boolean(true) };
}

/** A map's layer of tiles, with its origin at the entity's `Transform2`. The tiles stay in the asset. */
export const TileLayer = /* @__PURE__ */ (() => component('TileLayer', layerFields()))();

/** A map's layer of one image, with its top left corner at the entity's `Transform2`. */
export const ImageLayer = /* @__PURE__ */ (() => component('ImageLayer', layerFields()))();

/** Says which of a map's objects the entity came from. `objectOf` gives its shape and properties. */
export const MapObject = /* @__PURE__ */ (() => component('MapObject', placeInMap()))();
