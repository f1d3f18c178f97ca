import { clamp, Mat2d } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import type { Projection, Shot } from '../cameras/index.ts';
import {
  colorOf,
  Guest,
  packColor,
  type Drawer,
  type Renderer,
  type Stage,
  type Standing,
} from '../render/index.ts';
import { isLone, type Piece } from './pieces.ts';
import type { QuadList } from './quad-list.ts';
import { Tiles } from './tiles.ts';

/** The most that an instance's y can be. */
const HIGHEST = 2 ** 31 - 2;
/** More than rounding can add up to, so that a sprite at a cell's very centre is in front of its tile. */
const STEPS_BEHIND = 2;
export const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };

// Scratch, good within one call.
const pose = /* @__PURE__ */ Mat2d.create();
const inverse = /* @__PURE__ */ Mat2d.create();
const sight = /* @__PURE__ */ Rect.create();
const point = { x: 0, y: 0 };
const matrix = /* @__PURE__ */ new Float64Array(6);

/**
 * Gives each piece of a map one instance for each camera, placed with its parallax. A y-sorted layer also gets a marker
 * for each run: a copy of that instance at the run's height, with the complement of the run's index for its x. Markers
 * only take places in the order. Every run is drawn from the one instance, so no gap can open between rows.
 */
export class Places extends Guest {
  /** By the index of an instance's detail, which sorting doesn't change. */
  readonly lists: QuadList[] = [];
  frame = 0;
  readonly #renderer: Renderer;
  /** By style. */
  readonly #pieces: (Piece | undefined)[] = [];
  #projection: Projection | undefined;
  #bounds: Rect = NO_BOX;

  constructor(renderer: Renderer, drawer: Drawer) {
    super(renderer, drawer);
    this.#renderer = renderer;
  }

  pieceAt(instance: number): Piece {
    return this.#pieces[this.styleAt(instance)]!;
  }

  listAt(instance: number): QuadList {
    return this.lists[this.#renderer.instances.table.ints[instance * 4 + 2]!]!;
  }

  /** The index of a marker's run. It is negative for any other instance. */
  runAt(instance: number): number {
    return ~this.#renderer.instances.table.ints[instance * 4]!;
  }

  /** Whether two instances are of one piece. */
  areKin(one: number, other: number): boolean {
    return this.styleAt(one) === this.styleAt(other);
  }

  forget({ style }: Piece): void {
    this.#pieces[style] = undefined;
  }

  protected override place(style: number, entity: number, standing: Standing): void {
    const piece = (this.#pieces[style] = standing as Piece);
    piece.style = style;
    // With no entity, a pointer passes through it.
    super.place(style, isLone(piece.content!) ? entity : 0, piece);
    this.#paint(piece, piece.tint);
  }

  protected override add(stage: Stage, slot: number, style: number, shot: Shot): void {
    const { instances, wardrobe } = this.#renderer;
    const { projection } = shot;
    const piece = this.#pieces[style]!;
    const content = piece.content!;
    const override = stage.overrides.size > 0 ? stage.overrides.get(slot)?.tint : undefined;
    const tint = override ? packColor(colorOf(override)) : piece.tint;
    if (wardrobe.styles.table.ints[style * 8 + 6] !== tint) this.#paint(piece, tint);

    const { matrices: m } = stage.placements;
    const at = slot * 6;
    Mat2d.set(pose, m[at]!, m[at + 1]!, m[at + 2]!, m[at + 3]!, m[at + 4]!, m[at + 5]!);
    applyParallax(piece, projection);
    const rise = piece.ySort ? Math.hypot(pose.b, pose.d) : 0;
    let list: QuadList | undefined;
    if (isLone(content)) {
      moveTo(content.foot);
      snapAt(content.box, projection);
    } else {
      snapAt(NO_BOX, projection);
      if (projection !== this.#projection) this.#bounds = (this.#projection = projection).bounds();
      if (!Mat2d.invert(pose, inverse)) return;
      Rect.transform(this.#bounds, inverse, sight);
      if (!Number.isFinite(sight.x + sight.y + sight.width + sight.height)) return;
      if (content instanceof Tiles) content.sortAlong(rise && pose.b / rise, rise && pose.d / rise);
      list = content.listFor(sight, this.frame);
      if (list.runs.length === 0) return;
      moveTo(list.origin);
      this.lists[instances.details.count] = list;
    }
    matrix[0] = pose.a;
    matrix[1] = pose.b;
    matrix[2] = pose.c;
    matrix[3] = pose.d;
    matrix[4] = pose.tx;
    matrix[5] = pose.ty;
    const instance = instances.table.count;
    stage.add(slot, style, false, shot, instances, matrix, 0);
    if (list && instances.table.count > instance) this.#mark(instance, list, rise * projection.stepsPerUnit);
  }

  #mark(instance: number, { heights }: QuadList, stepsPerPixel: number): void {
    const { table } = this.#renderer.instances;
    table.reserve(heights.length);
    const { ints } = table;
    const from = instance * 4;
    for (let run = 0; run < heights.length; run++) {
      const at = table.count++ * 4;
      ints[at] = ~run;
      ints[at + 1] = clamp(
        ints[from + 1]! + Math.round(heights[run]! * stepsPerPixel) + STEPS_BEHIND,
        1,
        HIGHEST,
      );
      ints[at + 2] = ints[from + 2]!;
      ints[at + 3] = ints[from + 3]!;
    }
  }

  #paint({ style, content }: Piece, tint: number): void {
    this.#renderer.wardrobe.styles.setPaint(style, isLone(content!) ? content.look.at : 0, 0, tint, 0);
  }
}

function applyParallax(
  { parallax, parallaxOrigin: origin, parallaxScales }: Piece,
  { eye, stepsPerUnit }: Projection,
): void {
  if (parallaxScales) {
    const scale = parallax.x;
    Mat2d.multiply(
      Mat2d.set(inverse, scale, 0, 0, scale, (1 - scale) * origin.x, (1 - scale) * origin.y),
      pose,
      pose,
    );
  }
  pose.tx += (1 - parallax.x) * (eye.x / stepsPerUnit - origin.x);
  pose.ty += (1 - parallax.y) * (eye.y / stepsPerUnit - origin.y);
}

function moveTo(local: Readonly<typeof point>): void {
  Mat2d.transformPoint(pose, local, point);
  pose.tx = point.x;
  pose.ty = point.y;
}

/** Moves the pose so that a point of its own is rounded as a sprite's position is. */
function snapAt(local: Readonly<typeof point>, projection: Projection): void {
  const { stepsPerUnit } = projection;
  const { x, y } = Mat2d.transformPoint(pose, local, point);
  pose.tx += projection.snapped(Math.round(x * stepsPerUnit)) / stepsPerUnit - x;
  pose.ty += projection.snapped(Math.round(y * stepsPerUnit)) / stepsPerUnit - y;
}
