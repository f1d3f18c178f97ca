import { tileImage, type MapGrid, type MapImage, type MapPoint } from '../../core/formats/index.ts';
import { Color, Mat2d } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import { tileMatrix, tileSize, type Tile } from '../../sim/tilemap/index.ts';
import {
  IMAGES_PER_BATCH,
  lastLevelOf,
  NEAREST,
  packChannels,
  packColor,
  Table,
  type Sheet,
} from '../render/index.ts';
import type { Art } from './art.ts';

/*
 * A look is how one kind of tile, or one picture, is drawn. It stays on the GPU as three texels:
 *
 *     the frame's top edge, its left edge     as vectors, so they hold any flip or turn
 *     its top left corner, colour, flags      the corner is from the cell's `tileCorner`; the flags start as a style's
 *     the frame                               two corners, in the image's texels
 */
const TEXELS = 3;
/** It has a colour and no image. */
const PLAIN = 32;
const UNIT_SHIFT = 9;
const WHITE = -1;

export interface Look {
  /** Its first texel. */
  readonly at: number;
  /** That of its image, as it is now. */
  page: number;
  /** Around all that it ever covers. */
  readonly box: Rect;
}

/** What a look shows for a while. */
interface Pose {
  readonly sheet: Sheet | null;
  readonly frame: Readonly<Rect>;
  /** From the unit square, with Y down. */
  readonly quad: Mat2d;
  readonly color: number;
}

interface Animation {
  readonly look: Look;
  readonly poses: readonly Pose[];
  /** When each pose ends, in milliseconds. */
  readonly ends: readonly number[];
  shown: number;
}

/** The looks of every map that is drawn. Animating a tile rewrites its look, however many cells have it. */
export class Looks {
  readonly table: Table = new Table('looks');
  /** It rises when an animation takes a look to another page. */
  pageTurns = 0;
  readonly #art: Art;
  /** By tileset or image, and then the rest. */
  readonly #known = new Map<object, Map<string, Look | undefined>>();
  readonly #animations: Animation[] = [];
  /** No animation moves on between these times, in milliseconds. */
  #steadyFrom = 0;
  #steadyUntil = 0;

  constructor(art: Art) {
    this.#art = art;
  }

  /** It is `undefined` if there is nothing to draw. With no grid, every frame fills the box of the tile's own image. */
  ofTile(tile: Tile, grid?: MapGrid): Look | undefined {
    const { tileset, id, flipX, flipY, flipDiagonal, turns, opacity, offset } = tile;
    const key = [
      id,
      flipX,
      flipY,
      flipDiagonal,
      turns,
      opacity,
      offset.x,
      offset.y,
      grid?.cellWidth,
      grid?.cellHeight,
    ];
    return this.#find(tileset, key.join(), () => {
      const frames = tile.animation ?? [{ id, seconds: 0 }];
      const own = tileSize(tile);
      const poses = frames.map((frame) => {
        const shown = { ...tile, image: tileImage(tileset, frame.id) };
        const size = tileSize(shown);
        const matrix = grid ? tileMatrix(shown, grid) : stretched(size, own, flipDiagonal);
        const fromCorner = Mat2d.multiply(matrix, Mat2d.create(1, 0, 0, -1, -size.x / 2, size.y / 2));
        return this.#poseOf(shown.image, tileset.image, fromCorner, packChannels(1, 1, 1, opacity));
      });
      if (!poses.some(({ sheet }) => sheet)) return undefined;
      const look = this.#add(poses);
      let end = 0;
      const ends = frames.map(({ seconds }) => (end += Math.round(seconds * 1000)));
      if (poses.length > 1 && end > 0) {
        this.#animations.push({ look, poses, ends, shown: 0 });
        this.#steadyUntil = 0;
      }
      return look;
    });
  }

  /** It hangs from its top left corner. */
  ofImage(image: MapImage, scale: MapPoint): Look | undefined {
    return this.#find(image, '', () => {
      const pose = this.#poseOf(image, undefined, Mat2d.create(scale.x, 0, 0, -scale.y), WHITE);
      return pose.sheet ? this.#add([pose]) : undefined;
    });
  }

  /** A parallelogram of one colour. `quad` takes the unit square to it. */
  ofColor(color: string, quad: Mat2d): Look {
    const pose = { sheet: null, frame: Rect.create(0, 0, 1, 1), quad, color: packColor(Color.parse(color)) };
    return this.#find(this, [color, ...Object.values(quad)].join(), () => this.#add([pose]))!;
  }

  animate(milliseconds: number): void {
    if (milliseconds >= this.#steadyFrom && milliseconds < this.#steadyUntil) return;
    this.#steadyFrom = milliseconds;
    this.#steadyUntil = Infinity;
    for (const animation of this.#animations) {
      const { look, poses, ends } = animation;
      const within = milliseconds % ends.at(-1)!;
      let shown = 0;
      while (ends[shown]! <= within) shown++;
      this.#steadyUntil = Math.min(this.#steadyUntil, milliseconds - within + ends[shown]!);
      if (shown === animation.shown) continue;
      const { page } = look;
      this.#write(look, poses[(animation.shown = shown)]!);
      if (look.page !== page) this.pageTurns++;
    }
  }

  #find(owner: object, key: string, make: () => Look | undefined): Look | undefined {
    const looks = this.#known.get(owner) ?? this.#known.set(owner, new Map()).get(owner)!;
    if (!looks.has(key)) looks.set(key, make());
    return looks.get(key);
  }

  #add(poses: readonly Pose[]): Look {
    const boxes = poses.map(({ quad }) => Rect.transform(Rect.create(0, 0, 1, 1), quad));
    const look = { at: this.table.count, page: 0, box: boxes.reduce((all, box) => Rect.union(all, box)) };
    this.table.reserve(TEXELS);
    this.table.count += TEXELS;
    this.#write(look, poses[0]!);
    return look;
  }

  /** `matrix` is from the rectangle's pixels, with Y down. What the image doesn't have of it is left out. */
  #poseOf(wanted: MapImage | undefined, whole: MapImage | undefined, matrix: Mat2d, color: number): Pose {
    const sheet = wanted ? this.#art.sheetOf(wanted) : null;
    const source = sheet && sourceOf(sheet, whole ?? wanted!);
    const part = source && Rect.intersection(wanted!, source.area);
    if (!part || part.width * part.height === 0)
      return { sheet: null, frame: Rect.create(), quad: Mat2d.create(0, 0, 0, 0), color: 0 };
    const within = Mat2d.create(part.width, 0, 0, part.height, part.x - wanted!.x, part.y - wanted!.y);
    const frame = { ...part, x: part.x + source.shift.x, y: part.y + source.shift.y };
    return { sheet, frame, quad: Mat2d.multiply(matrix, within), color };
  }

  #write(look: Look, { sheet, frame, quad, color }: Pose): void {
    const { ints, floats } = this.table;
    const { x, y, width, height } = frame;
    const at = look.at * 4;
    floats.set([quad.a, quad.b, quad.c, quad.d, quad.tx, quad.ty, 0, 0, x, y, x + width, y + height], at);
    ints[at + 6] = color;
    ints[at + 7] = sheet
      ? lastLevelOf(frame, sheet.mipLevels) |
        (sheet.nearest ? NEAREST : 0) |
        ((sheet.index % IMAGES_PER_BATCH) << UNIT_SHIFT)
      : PLAIN;
    if (sheet) look.page = Math.floor(sheet.index / IMAGES_PER_BATCH);
    this.table.touch(look.at, look.at + TEXELS);
  }
}

/** From an image's pixels about its centre, to those of a box from its bottom left. */
function stretched(size: MapPoint, box: MapPoint, swapsAxes: boolean): Mat2d {
  return swapsAxes
    ? Mat2d.create(0, -box.y / size.x, -box.x / size.y, 0, box.x / 2, box.y / 2)
    : Mat2d.create(box.x / size.x, 0, 0, box.y / size.y, box.x / 2, box.y / 2);
}

/** The part of the editor's image that was cooked, and how far it was moved. Of an animation, an editor shows the first frame. */
function sourceOf({ image: { entry } }: Sheet, whole: MapImage): { area: Rect; shift: MapPoint } {
  const first = entry.frames[0]!;
  const trim = first.trim ?? { ...first, x: 0, y: 0 };
  if (entry.frames.length === 1 || trim.width !== whole.width || trim.height !== whole.height)
    return { area: Rect.create(0, 0, entry.width, entry.height), shift: { x: 0, y: 0 } };
  return {
    area: Rect.create(trim.x, trim.y, first.width, first.height),
    shift: { x: first.x - trim.x, y: first.y - trim.y },
  };
}
