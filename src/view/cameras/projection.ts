import type { Vec2 } from '../../core/math/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import { covers, type Area, type ScreenLayout } from './screen.ts';

/** Positions reach the GPU as whole steps, of which a canvas pixel has at least this many. */
const STEPS_PER_CANVAS_PIXEL = 128;

export interface Lens {
  readonly pixelsPerUnit: number;
  readonly zoom: number;
  readonly rotation: number;
  readonly snap: boolean;
}

/** Maps the plane onto an area of the canvas. */
export class Projection {
  readonly screen: ScreenLayout;
  readonly area: Area;
  readonly lens: Lens;
  /** Canvas pixels to a unit. */
  readonly scale: number;
  /** To an image pixel. A power of two, so that tiles a whole number of pixels apart stay exactly so. */
  readonly stepsPerPixel: number;
  readonly stepsPerUnit: number;
  readonly cos: number;
  readonly sin: number;
  /** The canvas pixel at which the eye is drawn. */
  readonly centre: Vec2;
  /** What it looks at, in whole steps from the world's origin. */
  readonly eye: Vec2 = { x: 0, y: 0 };

  constructor(screen: ScreenLayout, area: Area, lens: Lens) {
    const magnification = screen.scale * lens.zoom;
    // An odd size must not put the eye between pixels, where every image would be blurred.
    const grid = lens.snap ? screen.scale : 1;
    const half = (size: number) => Math.round(Math.floor(size / 2 / grid + 1e-6) * grid);
    this.screen = screen;
    this.area = area;
    this.lens = lens;
    this.scale = magnification * lens.pixelsPerUnit;
    this.stepsPerPixel = 2 ** Math.ceil(Math.log2(magnification * STEPS_PER_CANVAS_PIXEL));
    this.stepsPerUnit = this.stepsPerPixel * lens.pixelsPerUnit;
    this.cos = Math.cos(lens.rotation);
    this.sin = Math.sin(lens.rotation);
    this.centre = { x: area.left + half(area.width), y: area.top + half(area.height) };
  }

  /** Each move is rounded as a sprite's position is, so a sprite that is followed stands still. */
  moveEye(x: number, y: number): void {
    this.eye.x += this.snapped(Math.round(x * this.stepsPerUnit));
    this.eye.y += this.snapped(Math.round(y * this.stepsPerUnit));
  }

  /** A number of steps, rounded to whole image pixels if the lens snaps. */
  snapped(steps: number): number {
    return this.lens.snap ? Math.round(steps / this.stepsPerPixel) * this.stepsPerPixel : steps;
  }

  /** From CSS pixels. */
  covers(x: number, y: number): boolean {
    return covers(this, x, y);
  }

  /** From CSS pixels. */
  toWorld(x: number, y: number, out: Vec2): Vec2 {
    return this.#fromCanvas(x * this.screen.densityX, y * this.screen.densityY, out);
  }

  /** To CSS pixels. */
  toScreen(x: number, y: number, out: Vec2): Vec2 {
    this.toCanvas(x, y, out);
    out.x /= this.screen.densityX;
    out.y /= this.screen.densityY;
    return out;
  }

  toCanvas(x: number, y: number, out: Vec2): Vec2 {
    const { eye, stepsPerUnit, cos, sin, scale, centre } = this;
    const east = (x - eye.x / stepsPerUnit) * scale;
    const north = (y - eye.y / stepsPerUnit) * scale;
    out.x = centre.x + east * cos + north * sin;
    out.y = centre.y + east * sin - north * cos;
    return out;
  }

  /** The upright box around all that it shows. */
  bounds(): Rect {
    const { left, top, width, height } = this.area;
    const cos = Math.abs(this.cos) / this.scale;
    const sin = Math.abs(this.sin) / this.scale;
    const { x, y } = this.#fromCanvas(left + width / 2, top + height / 2, { x: 0, y: 0 });
    const across = width * cos + height * sin;
    const up = width * sin + height * cos;
    return { x: x - across / 2, y: y - up / 2, width: across, height: up };
  }

  #fromCanvas(x: number, y: number, out: Vec2): Vec2 {
    const { eye, stepsPerUnit, cos, sin, scale, centre } = this;
    const right = (x - centre.x) / scale;
    const up = (centre.y - y) / scale;
    out.x = eye.x / stepsPerUnit + right * cos - up * sin;
    out.y = eye.y / stepsPerUnit + right * sin + up * cos;
    return out;
  }
}
