import { DEVELOPMENT } from '#mode';
import { checkOptions, fail } from '../../../core/errors/index.ts';
import { clamp, type Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Rect } from '../../../core/spatial/index.ts';
import { Camera2 } from '../../../sim/appearance/index.ts';
import { Teleported, Transform2, worldPosition2 } from '../../../sim/transform/index.ts';
import { areaOf, Projection } from '../../cameras/index.ts';
import { serviceOf, type Attachment, type Feature, type Frame } from '../../features/index.ts';
import { Aim } from './aim.ts';
import { Chaser } from './chaser.ts';
import { PixelStep } from './pixel-step.ts';

type Subjects = Entity | readonly Entity[] | null;

/** An entity of either world or several, or a function that is asked for them in each frame. */
export type Subject2 = Subjects | (() => Subjects | undefined);

/**
 * How a `followCamera2` trails its subject. Lengths are in the world's units. All but `camera` can be changed on the
 * result.
 */
export interface FollowOptions2 {
  /** Fields for its `Camera2`. It sets `zoom` itself. */
  readonly camera?: Omit<NonNullable<Parameters<typeof Camera2>[0]>, 'zoom' | 'follow'>;
  /** The seconds in which it makes 63% of a move or a zoom. 0 is at once. Default 0.15. */
  readonly lag?: number;
  /** From the subject to the point that is looked at. */
  readonly offset?: Readonly<Partial<Vec2>>;
  /** A box in which the subject can move without moving the camera. */
  readonly deadZone?: { readonly width?: number; readonly height?: number };
  /** On each axis, it looks at where the subject would be after this many seconds. */
  readonly lookAhead?: Readonly<Partial<Vec2>>;
  /** It shows nothing outside this. Where its view is the larger, this is centred. */
  readonly bounds?: Readonly<Rect> | null;
  /** Default 1. */
  readonly zoom?: number;
  /** To hold several subjects, it zooms out as far as this. Default 0.25. */
  readonly minZoom?: number;
  /** The part of its view that it then keeps clear on each side. Default 0.15. */
  readonly margin?: number;
}

/** A zoom this near its goal has arrived, so that pixels come out whole again. */
const ZOOM_SLACK = 1e-3;
/** In pixels: what arithmetic may add to a bound that lies on a whole one. */
const PIXEL_SLACK = 1e-6;

/** What the camera keeps for one of the world's axes. */
const axisOf = (name: 'x' | 'y', size: 'width' | 'height') => ({
  name,
  size,
  aim: new Aim(),
  eye: new Chaser(),
  pixels: new PixelStep(),
});

function within(value: number, least: number, most: number): number {
  return least > most ? (least + most) / 2 : clamp(value, least, most);
}

/** A `Camera2` in the view's world that trails some entities. While there are none, it stays where it is. */
export class FollowCamera2 {
  subject: Subject2;
  lag = 0.15;
  offset: Partial<Vec2> = { x: 0, y: 0 };
  deadZone: { width?: number; height?: number } = { width: 0, height: 0 };
  lookAhead: Partial<Vec2> = { x: 0, y: 0 };
  bounds: Readonly<Rect> | null = null;
  zoom = 1;
  minZoom = 0.25;
  margin = 0.15;
  readonly #around: Attachment;
  readonly #entity: Entity;
  readonly #stop: () => void;
  readonly #axes = [axisOf('x', 'width'), axisOf('y', 'height')];
  readonly #zoom = new Chaser();
  /** The box round the subjects, as they were last seen. */
  #box: Rect | undefined;
  #followed: readonly Entity[] = [];

  /** @internal */
  constructor({ around, cameras }: Following, subject: Subject2, { camera, ...options }: FollowOptions2) {
    const { frame } = (this.#around = around);
    this.subject = subject;
    if (DEVELOPMENT) checkOptions('camera-invalid', 'A camera', options, Object.keys(this));
    for (const [name, value] of Object.entries(options))
      if (value !== undefined) Object.assign(this, { [name]: value });
    if (DEVELOPMENT) checkValues(this);
    this.#entity = frame.spawn(Transform2, Camera2({ ...camera, zoom: this.zoom }));
    const stop = frame.eachFrame(() => this.#update(frame.dt));
    cameras.add(this);
    this.#stop = () => cameras.delete(this) && stop();
    this.#update(0);
    // So that what is set on it before the first frame shows at once too.
    this.snap();
  }

  /** It has the `Camera2`, and the `Transform2`, whose `rotation` is yours to set. */
  get entity(): Entity {
    return this.#entity;
  }

  /** Has the next frame show the goal, with no smoothing on the way. A teleport, a restore and a seek do so too. */
  snap(): void {
    for (const { aim, eye, pixels } of this.#axes) for (const part of [aim, eye, pixels]) part.reset();
    this.#zoom.reset();
  }

  dispose(): void {
    const { frame } = this.#around;
    this.#stop();
    if (frame.isAlive(this.#entity)) frame.despawn(this.#entity);
  }

  #update(dt: number): void {
    const { frame } = this.#around;
    if (!frame.isAlive(this.#entity)) return this.dispose();
    if (DEVELOPMENT) checkValues(this);
    const isSteady = this.#findSubjects();
    const box = this.#box ?? Rect.create();

    const zoom = this.#zoomFor(box, dt);
    frame.write(this.#entity, Camera2).zoom = zoom;
    const projection = this.#projectionAt(zoom);
    const { snap, pixelsPerUnit } = projection.lens;
    const seen = projection.bounds();
    const at = frame.write(this.#entity, Transform2);
    for (const { name, size, aim, eye, pixels } of this.#axes) {
      const { bounds } = this;
      const point = box[name] + box[size] / 2;
      const least = bounds ? bounds[name] - seen[name] : -Infinity;
      const most = bounds ? least + bounds[size] - seen[size] : Infinity;
      const lookAhead = isSteady ? (this.lookAhead[name] ?? 0) : 0;
      const goal = aim.at(point, this.deadZone[size] ?? 0, lookAhead, dt) + (this.offset[name] ?? 0);
      // The goal is held in range too, so that the camera eases up to an edge and doesn't hit it.
      at[name] = within(eye.to(within(goal, least, most), this.lag, dt), least, most);
      if (!snap) continue;
      const shown =
        projection.snapped(Math.round(point * projection.stepsPerUnit)) / projection.stepsPerPixel;
      const pixel = pixels.to(at[name] * pixelsPerUnit, point * pixelsPerUnit, shown);
      const first = Math.ceil(least * pixelsPerUnit - PIXEL_SLACK);
      at[name] =
        Math.round(within(pixel, first, Math.floor(most * pixelsPerUnit + PIXEL_SLACK))) / pixelsPerUnit;
    }
  }

  /** Returns whether they got from the last box to the new one by moving. */
  #findSubjects(): boolean {
    const { frame } = this.#around;
    const { subject } = this;
    const points: Vec2[] = [];
    const found = [(typeof subject === 'function' ? subject() : subject) ?? []].flat().filter((entity) => {
      const point = frame.isAlive(entity) ? worldPosition2(frame, entity) : frame.poseOf(entity);
      return point && Number.isFinite(point.x + point.y) && points.push(point);
    });
    const earlier = this.#followed;
    this.#followed = found;
    if (found.length === 0) return false;
    const jumped = found.filter((entity) => frame.game.has(entity, Teleported)).length;
    if (!this.#box || jumped === found.length) this.snap();
    this.#box = Rect.fromPoints(points);
    return (
      jumped === 0 && found.length === earlier.length && found.every((entity, i) => entity === earlier[i])
    );
  }

  #zoomFor(box: Readonly<Rect>, dt: number): number {
    const whole = this.#projectionAt(1).bounds();
    const fit = (1 - 2 * this.margin) * Math.min(whole.width / box.width, whole.height / box.height);
    const goal = fit < this.zoom ? Math.max(fit, Math.min(this.minZoom, this.zoom)) : this.zoom;
    const zoom = Math.exp(this.#zoom.to(Math.log(goal), this.lag, dt));
    return Math.abs(zoom / goal - 1) < ZOOM_SLACK ? goal : zoom;
  }

  /** What it would show from the origin. */
  #projectionAt(zoom: number): Projection {
    const { frame, pixelsPerUnit, pixelArt } = this.#around;
    const screen = this.#around.layout();
    const { viewport, pixelSnap } = frame.get(this.#entity, Camera2);
    const { rotation } = frame.get(this.#entity, Transform2);
    const snap = pixelSnap === 'auto' ? pixelArt : pixelSnap === 'on';
    return new Projection(screen, areaOf(viewport, screen), { pixelsPerUnit, zoom, rotation, snap });
  }
}

function checkValues({
  lag,
  offset,
  deadZone,
  lookAhead,
  bounds,
  zoom,
  minZoom,
  margin,
}: FollowCamera2): void {
  const check = (name: string, value: unknown, isRight: boolean, wanted: string): void => {
    if (!isRight)
      fail('camera-invalid', `A camera's ${name} is ${JSON.stringify(value)}.`, `Give ${wanted}.`);
  };
  const holds = (value: object, names: readonly string[], least: number): boolean =>
    typeof value === 'object' &&
    Object.entries(value ?? []).every(
      ([name, part = 0]) => names.includes(name) && Number.isFinite(part) && part >= least,
    );
  check('lag', lag, lag >= 0 && lag < Infinity, '0 or more seconds');
  check('zoom', zoom, zoom > 0 && zoom < Infinity, 'a number above 0');
  check('minZoom', minZoom, minZoom > 0, 'a number above 0');
  check('margin', margin, margin >= 0 && margin < 0.5, 'a fraction from 0 up to 0.5');
  check('offset', offset, holds(offset, ['x', 'y'], -Infinity), '{ x, y }');
  check('lookAhead', lookAhead, holds(lookAhead, ['x', 'y'], -Infinity), '{ x, y }, in seconds');
  check('deadZone', deadZone, holds(deadZone, ['width', 'height'], 0), '{ width, height }, each 0 or more');
  const isBox = !bounds || (Number.isFinite(bounds.x + bounds.y) && bounds.width >= 0 && bounds.height >= 0);
  check('bounds', bounds, isBox, '{ x, y, width, height } from the lowest corner, or null');
}

interface Following {
  readonly around: Attachment;
  readonly cameras: Set<FollowCamera2>;
}

/** What `followCamera2` needs. The cooker adds it to a game that imports that. */
export const followFeature: Feature<Following> = {
  name: 'followFeature',
  attach(around) {
    const cameras = new Set<FollowCamera2>();
    return { around, cameras, cut: () => cameras.forEach((camera) => camera.snap()), dispose() {} };
  },
};

/** Adds a 2D camera that trails an entity, or keeps several in sight. */
export function followCamera2(
  frame: Pick<Frame, 'host'>,
  subject: Subject2,
  options: FollowOptions2 = {},
): FollowCamera2 {
  return new FollowCamera2(serviceOf(frame, followFeature), subject, options);
}
