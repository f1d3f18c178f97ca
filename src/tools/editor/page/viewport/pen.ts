import { Mat4, Quat, TAU, Vec2, Vec3 } from '../../../../core/math/index.ts';
import type { Rect } from '../../../../core/spatial/index.ts';
import type { Handle, Ink, Pen, Point } from './api.ts';
import { lift, WORLD_AXES, type DeepSight } from './sight.ts';

/** A gizmo's handle, as it was last drawn. */
export interface DrawnHandle {
  readonly screen: Vec2;
  readonly world: Vec3;
  /** From the coordinates of the pen that drew it to the world's. */
  readonly matrix: Mat4;
  readonly handle: Handle;
}

/** What all the pens of one drawing share. */
export interface Paper {
  readonly context: CanvasRenderingContext2D;
  readonly sight: DeepSight;
  /** Without it, handles aren't drawn. */
  readonly handles?: DrawnHandle[] | undefined;
}

const CIRCLE_SIDES = 64;
const HEAD = { length: 13, width: 4.5 };
/** Behind text and dots, so that they show on any scene. */
export const SHADE = '#14161acc';
export const HANDLE_RADIUS = 4;

/** The corners of a circle, with the first again at the end. */
export function circleOf(centre: Point, radius: number, normal: Point = WORLD_AXES[2]): Vec3[] {
  const first = Vec3.normalize(Vec3.perpendicular(lift(normal)));
  const second = Vec3.normalize(Vec3.cross(lift(normal), first));
  return Array.from({ length: CIRCLE_SIDES + 1 }, (_, side) => {
    const angle = (side / CIRCLE_SIDES) * TAU;
    const point = Vec3.addScaled(lift(centre), first, radius * Math.cos(angle));
    return Vec3.addScaled(point, second, radius * Math.sin(angle), point);
  });
}

/** Draws on a 2D canvas whose unit is the CSS pixel. */
export class CanvasPen implements Pen {
  readonly sight: DeepSight;
  readonly #paper: Paper;
  readonly #matrix: Mat4 | undefined;

  constructor(paper: Paper, matrix?: Mat4) {
    this.sight = paper.sight;
    this.#paper = paper;
    this.#matrix = matrix;
  }

  line(from: Point, to: Point, ink?: Ink): void {
    this.path([from, to], ink);
  }

  path(points: readonly Point[], ink: Ink = {}): void {
    this.#trace(points, false);
    this.#paint({ ...ink, fill: undefined });
  }

  polygon(points: readonly Point[], ink: Ink = {}): void {
    this.#trace(points, true);
    this.#paint(ink);
  }

  rect({ x, y, width, height }: Readonly<Rect>, ink?: Ink): void {
    const [right, top] = [x + width, y + height];
    this.polygon(
      [Vec2.create(x, y), Vec2.create(right, y), Vec2.create(right, top), Vec2.create(x, top)],
      ink,
    );
  }

  circle(centre: Point, radius: number, ink?: Ink, normal?: Point): void {
    this.polygon(circleOf(centre, radius, normal), ink);
  }

  box(min: Point, max: Point, ink?: Ink): void {
    const corner = (bits: number): Vec3 =>
      Vec3.create((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
    for (const side of [0, 4])
      this.path(
        [0, 1, 3, 2, 0].map((bits) => corner(bits + side)),
        ink,
      );
    for (let bits = 0; bits < 4; bits++) this.line(corner(bits), corner(bits + 4), ink);
  }

  sphere(centre: Point, radius: number, ink?: Ink): void {
    for (const axis of WORLD_AXES) this.circle(centre, radius, ink, axis);
  }

  arrow(from: Point, to: Point, ink: Ink = {}): void {
    const [tail, tip] = [this.#onScreen(from), this.#onScreen(to)];
    if (!tail || !tip || Vec2.distance(tail, tip) < HEAD.length) return this.line(from, to, ink);
    const { context } = this.#paper;
    const along = Vec2.direction(tail, tip);
    const base = Vec2.addScaled(tip, along, -HEAD.length);
    const spread = HEAD.width + (ink.width ?? 1) / 2;
    context.beginPath();
    context.moveTo(tail.x, tail.y);
    context.lineTo(base.x, base.y);
    this.#paint({ ...ink, fill: undefined });
    context.beginPath();
    context.moveTo(tip.x, tip.y);
    for (const side of [spread, -spread]) context.lineTo(base.x - along.y * side, base.y + along.x * side);
    this.#paint({ fill: ink.color ?? '#fff', opacity: ink.opacity });
  }

  dot(at: Point, radius: number, ink: Ink = {}): void {
    const centre = this.#onScreen(at);
    if (!centre) return;
    const { context } = this.#paper;
    context.beginPath();
    context.arc(centre.x, centre.y, Math.max(radius, 0), 0, TAU);
    this.#paint(ink.fill ? ink : { ...ink, color: SHADE, fill: ink.color ?? '#fff' });
  }

  text(at: Point, text: string, { color = '#fff', opacity = 1 }: Ink = {}): void {
    const place = this.#onScreen(at);
    if (place) label(this.#paper.context, { x: place.x + 10, y: place.y - 12 }, text, color, opacity);
  }

  image(
    picture: CanvasImageSource,
    { x, y, width, height }: Readonly<Rect>,
    corners: readonly [Point, Point, Point],
    opacity = 1,
  ): void {
    const [origin, right, down] = corners.map((corner) => this.#onScreen(corner));
    if (!origin || !right || !down) return;
    const { context } = this.#paper;
    const [across, along] = [Vec2.subtract(right, origin), Vec2.subtract(down, origin)];
    context.save();
    context.transform(across.x, across.y, along.x, along.y, origin.x, origin.y);
    context.globalAlpha = opacity;
    context.imageSmoothingEnabled = Vec2.length(across) < width;
    context.drawImage(picture, x, y, width, height, 0, 0, 1, 1);
    context.restore();
  }

  within(matrix: Mat4): CanvasPen {
    return new CanvasPen(this.#paper, this.#matrix ? Mat4.multiply(this.#matrix, matrix) : matrix);
  }

  handle(at: Point, handle: Handle): void {
    const { handles } = this.#paper;
    const screen = this.#onScreen(at);
    if (!handles || !screen) return;
    handles.push({ screen, world: this.inWorld(at), matrix: this.#matrix ?? Mat4.create(), handle });
    this.dot(at, HANDLE_RADIUS, handle.ink);
  }

  /** A pen at the same place and turn, in the world's lengths. */
  unscaled(): CanvasPen {
    const [position, rotation] = [Vec3.create(), Quat.create()];
    Mat4.decompose(this.#matrix ?? Mat4.create(), position, rotation, Vec3.create());
    return new CanvasPen(this.#paper, Mat4.compose(position, rotation, Vec3.create(1, 1, 1)));
  }

  inWorld(point: Point): Vec3 {
    return this.#matrix ? Mat4.transformPoint(this.#matrix, lift(point)) : lift(point);
  }

  #onScreen(point: Point): Vec2 | undefined {
    return this.sight.toScreen(this.inWorld(point));
  }

  /** What lies behind the near plane is cut off, since it would be projected onto the wrong side. */
  #trace(points: readonly Point[], closed: boolean): void {
    const { context, sight } = this.#paper;
    const placed = points.map((point) => this.inWorld(point));
    const add = (point: Vec3, how: 'moveTo' | 'lineTo'): void => {
      const at = sight.toScreen(point);
      if (at) context[how](at.x, at.y);
    };
    context.beginPath();
    let before = closed ? placed.at(-1) : undefined;
    for (const point of placed) {
      const [was, is] = [sight.clearance(before ?? point), sight.clearance(point)];
      if (was < 0 !== is < 0)
        add(Vec3.lerp(before!, point, was / (was - is)), was < 0 && !closed ? 'moveTo' : 'lineTo');
      if (is >= 0) add(point, 'lineTo');
      before = point;
    }
    if (closed) context.closePath();
  }

  #paint({ fill, color = fill ? undefined : '#fff', width = 1, dashed, opacity = 1 }: Ink): void {
    const { context } = this.#paper;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (color) {
      Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: 'round' });
      context.setLineDash(dashed ? [5, 4] : []);
      context.stroke();
      context.setLineDash([]);
    }
    context.globalAlpha = 1;
  }
}

/** A line of text on a dark plate, from the middle of its left edge. */
export function label(
  context: CanvasRenderingContext2D,
  { x, y }: Readonly<Vec2>,
  text: string,
  color = '#fff',
  opacity = 1,
): void {
  Object.assign(context, { font: '11px Inter, system-ui, sans-serif', textBaseline: 'middle' });
  Object.assign(context, { globalAlpha: opacity, fillStyle: SHADE });
  context.beginPath();
  context.roundRect(x, y - 9, context.measureText(text).width + 10, 18, 4);
  context.fill();
  context.fillStyle = color;
  context.fillText(text, x + 5, y + 0.5);
  context.globalAlpha = 1;
}
