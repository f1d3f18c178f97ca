// A cooked map. Positions are in world pixels with Y up, angles are anticlockwise radians, and colours are
// `#rrggbbaa`. Columns count to the right and rows downwards, as in the editors.

import type { Vec2 } from '../math/index.ts';
import type { Json } from '../schema/index.ts';

export type MapPoint = Readonly<Vec2>;

/** A place in a grid or a tile layer, in whole numbers. Columns count to the right, and rows downward. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** A rectangle of cells, from its top left one. */
export interface MapArea extends Cell {
  readonly columns: number;
  readonly rows: number;
}

/** A reference is `{ object, level? }`, a point `{ x, y }`, and a file the name of its asset, if it is one. */
export type MapProperties = { readonly [name: string]: Json };

/** What authors can attach to nearly anything. */
export interface MapAnnotated {
  readonly class: string;
  readonly properties: MapProperties;
}

/** A cooked map: its levels, and the tilesets that they share. */
export interface MapData {
  readonly levels: readonly MapLevelData[];
  readonly tilesets: readonly MapTileset[];
  /** The values of each enum that the editor's project declares. */
  readonly enums: { readonly [name: string]: readonly string[] };
}

/** An entity in the scene format. */
export type MapEntity = { readonly id: string; readonly [key: string]: Json };

/** One level of a map, with its layers and objects. */
export interface MapLevelData extends MapAnnotated, MapPoint {
  /** Unique in the map. `x` and `y` are the editor's origin: the top left corner. */
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly infinite?: boolean;
  readonly world?: string;
  readonly depth?: number;
  readonly neighbors?: readonly { readonly level: string; readonly direction: string }[];
  readonly background?: string;
  /** Where the camera stands when parallax moves nothing. */
  readonly parallaxOrigin: MapPoint;
  /** From back to front, each group before what it holds. */
  readonly layers: readonly MapLayerData[];
  readonly objects: readonly MapObjectData[];
  readonly entities: readonly MapEntity[];
}

/** Position, visibility, opacity, tint and parallax include those of the groups around the layer. */
export interface MapLayerBase extends MapAnnotated, MapPoint {
  /** That of its entity, if it has one. */
  readonly id: string;
  readonly name: string;
  /** The index of the group that holds it. */
  readonly group?: number;
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: string;
  /** As Tiled names it: `normal`, `add`, `multiply`… */
  readonly blend: string;
  /** 1 moves with the world, and 0 stays on the screen. */
  readonly parallax: MapPoint;
  /** The layer is also scaled by its parallax. */
  readonly parallaxScales?: boolean;
}

export interface MapTileLayerData extends MapLayerBase {
  readonly kind: 'tiles';
  readonly grid: MapGrid;
  /** Its size in the editor, or on an infinite map the cells that hold its tiles. */
  readonly bounds: MapArea;
  /** The distinct contents of cells, each a stack from back to front. */
  readonly palette: readonly (readonly MapPlacement[])[];
  /** A cell is 0 if empty, and otherwise one more than its index in `palette`. */
  readonly chunks: readonly MapChunk[];
  /** An IntGrid's numbers. */
  readonly values?: readonly MapChunk[];
  readonly legend?: readonly MapGridValue[];
}

export interface MapGridValue {
  readonly value: number;
  readonly name: string;
  readonly color?: string;
  readonly group?: string;
}

export interface MapImageLayerData extends MapLayerBase {
  readonly kind: 'image';
  /** Its top left corner lies at the layer's position. */
  readonly image?: MapImage;
  readonly scale: MapPoint;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
  /** The repeats end at the level's edges. */
  readonly repeatsInLevel?: boolean;
}

/** One of a level's layers. `kind` says which sort. */
export type MapLayerData =
  | MapTileLayerData
  | MapImageLayerData
  | (MapLayerBase & { readonly kind: 'objects'; readonly ySort: boolean })
  | (MapLayerBase & { readonly kind: 'group' });

export interface MapGrid {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal' | 'oblique';
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** The order in which overlapping tiles are drawn. */
  readonly order: 'right-down' | 'right-up' | 'left-down' | 'left-up';
  /** Isometric: how far right of the layer's position the top corner of the first cell is. */
  readonly originX?: number;
  /** Staggered and hexagonal: which columns (`x`) or rows (`y`) are shifted, and the flat side's length. */
  readonly stagger?: { readonly axis: 'x' | 'y'; readonly index: 'odd' | 'even'; readonly side: number };
  /** Oblique: the shift to the right for each row, and upwards for each column. */
  readonly skew?: MapPoint;
}

/** A square of cells that are not all empty. `column` and `row` are those of its first cell. */
export interface MapChunk extends Cell {
  readonly cells: string;
}

/** `tileset` is an index, `flags` holds `FLIP_X` and its kin, and `x` and `y` shift the tile off its cell. */
export type MapPlacement = readonly [
  tileset: number,
  id: number,
  flags?: number,
  opacity?: number,
  x?: number,
  y?: number,
];

/** A rectangle of an image, in pixels from its top left corner. */
export interface MapImage extends MapPoint {
  /** `null` if there is no such file. */
  readonly asset: string | null;
  readonly width: number;
  readonly height: number;
  /** Pixels of this colour are to be drawn clear. */
  readonly transparent?: string;
}

/** The tiles that a map's layers draw from. */
export interface MapTileset extends MapAnnotated {
  readonly name: string;
  /** Unset in a collection, whose tiles have their own. */
  readonly image?: MapImage;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  readonly margin: number;
  readonly spacing: number;
  /** Shifts each tile when it is drawn. */
  readonly offset: MapPoint;
  /** Set if tiles are scaled to their cell. */
  readonly fit?: 'stretch' | 'contain';
  /** By id: only the tiles of which there is something to say. */
  readonly tiles: { readonly [id: number]: MapTileData };
  readonly wangSets: readonly MapWangSet[];
}

export interface MapTileData extends MapAnnotated {
  readonly image?: MapImage;
  readonly animation?: readonly { readonly id: number; readonly seconds: number }[];
  /** Relative to the centre of the unflipped tile. */
  readonly shapes?: readonly MapShape[];
  readonly probability?: number;
}

export interface MapWangSet extends MapAnnotated {
  readonly name: string;
  readonly type: string;
  readonly colors: readonly (MapAnnotated & {
    readonly name: string;
    readonly color?: string;
    readonly probability: number;
  })[];
  /** By tile id: eight colours clockwise from the top edge, counted from 1, with 0 for none. */
  readonly tiles: { readonly [id: number]: readonly number[] };
}

/** `x` and `y` are the centre of a shape that has a size, and otherwise its origin. */
export interface MapShape extends MapAnnotated, MapPoint {
  readonly name: string;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  readonly width: number;
  readonly height: number;
  readonly rotation: number;
  /** The point that the editor gives as its position. */
  readonly origin: MapPoint;
  /** Relative to `x` and `y`, before rotation. For a box on a slanted grid, its four corners. */
  readonly points?: readonly MapPoint[];
  readonly visible: boolean;
  readonly opacity: number;
  readonly tile?: MapPlacement;
  readonly text?: MapText;
}

/** An object that was placed in a level, as the map's editor saved it. */
export interface MapObjectData extends MapShape {
  /** Unique in the level, and that of its entity. */
  readonly id: string;
  /** The index of its layer. */
  readonly layer: number;
  readonly tags?: readonly string[];
  /** What LDtk shows for it. */
  readonly icon?: MapImage;
}

export interface MapText {
  readonly text: string;
  readonly font: string;
  readonly size: number;
  readonly color: string;
  readonly wrap: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikeout: boolean;
  readonly kerning: boolean;
  readonly alignX: 'left' | 'center' | 'right' | 'justify';
  readonly alignY: 'top' | 'center' | 'bottom';
}
