import type { SheetUserData, SliceKey } from '../../../../core/assets/index.ts';
import type { Size } from '../pixels.ts';
import type { TagRange } from '../sheet-data.ts';

/** An Aseprite file, with its pixels unpacked but still in its own colour mode. */
export interface AseDocument extends Size, Annotated {
  readonly path: string;
  /** 4 for RGBA, 2 for grey and alpha, 1 for an index. */
  readonly bytesPerPixel: number;
  readonly transparentIndex: number;
  /** Whether a group is drawn apart, and then blended with its own mode and opacity. */
  readonly composesGroups: boolean;
  /** From the bottom up, each group before its members. */
  readonly layers: Layer[];
  readonly frames: Frame[];
  readonly tilesets: Map<number, Tileset>;
  readonly tags: (TagRange & Annotated & { readonly name: string })[];
  readonly slices: (Annotated & { readonly name: string; readonly keys: SliceKey[] })[];
}

export interface Annotated {
  userData?: SheetUserData;
}

export interface Layer extends Annotated {
  readonly index: number;
  /** With its groups' before it, as in `body/arm`. */
  readonly name: string;
  readonly parent: Layer | undefined;
  readonly isGroup: boolean;
  readonly isBackground: boolean;
  /** False too for a reference layer, and in a hidden group. */
  readonly visible: boolean;
  readonly blendMode: number;
  readonly opacity: number;
  readonly tileset: number | undefined;
}

export interface Frame {
  readonly milliseconds: number;
  readonly cels: Map<Layer, Cel>;
  /** A colour for each index, with red in the lowest byte. */
  palette: Uint32Array;
}

export interface Cel extends Annotated {
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  readonly zIndex: number;
  readonly image: CelImage;
}

/** In a tilemap, the size is in tiles. */
export interface CelImage extends Size {
  readonly data: Uint8Array;
  readonly tiles?: TileFormat;
}

/** A tile's length, and the masks of its fields. */
export interface TileFormat {
  readonly bytes: number;
  readonly id: number;
  readonly flipX: number;
  readonly flipY: number;
  readonly flipDiagonal: number;
}

/** The size is one tile's. */
export interface Tileset extends Size {
  readonly count: number;
  /** The tiles, one below another. Unset if they are in another file. */
  readonly data: Uint8Array | undefined;
  /** Early files draw tile 0, and mark an empty place with all bits set. */
  readonly zeroIsEmpty: boolean;
}
