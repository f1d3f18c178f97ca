// On the map a unit is a cell, and cell (column, row) has its middle at (column, -row).

import { Camera2, clamp, damp, Transform2, type Cell, type Entity, type Rect, type Vec2 } from 'tickwright';
import type { Frame } from 'tickwright/view';
import { CELL_PIXELS } from './painter.ts';

/** In CSS pixels. */
const LARGEST_CELL = 80;
/** In cells: what shows beyond the site's edge, and beyond a cell that is brought into sight. */
const MARGIN = 1;

/** Shows the map in a part of the canvas, and keeps it there however it is dragged or zoomed. */
export class MapCamera {
  /** In CSS pixels from the canvas's top left. The screen on top sets it. */
  area: Rect = { x: 0, y: 0, width: 1, height: 1 };
  readonly #frame: Frame;
  readonly #site: () => { width: number; height: number };
  readonly #entity: Entity;
  /** At 1 the site is as wide as the area. */
  #zoom = 1;
  readonly #at = { column: 0, row: 0 };
  readonly #goal = { column: 0, row: 0 };

  constructor(frame: Frame, site: () => { width: number; height: number }) {
    this.#frame = frame;
    this.#site = site;
    this.#entity = frame.spawn(Transform2, Camera2);
  }

  /** In CSS pixels. */
  get cellSize(): number {
    return (this.#zoom * this.area.width) / (this.#site().width + MARGIN);
  }

  holds({ x, y }: Readonly<Vec2>): boolean {
    const { area } = this;
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
  }

  /** With fractions. */
  placeAt({ x, y }: Readonly<Vec2>): Cell {
    const { area, cellSize } = this;
    return {
      column: this.#at.column + (x - area.x - area.width / 2) / cellSize,
      row: this.#at.row + (y - area.y - area.height / 2) / cellSize,
    };
  }

  lookAt(place: Cell, atOnce = false): void {
    Object.assign(this.#goal, { column: place.column, row: place.row });
    if (atOnce) Object.assign(this.#at, this.#goal);
  }

  /** Moves as little as shows the cell. */
  reveal({ column, row }: Cell): void {
    const [across, down] = this.#reach().map((cells) => Math.max(0, cells - 2 * MARGIN)) as [number, number];
    const goal = this.#kept(this.#goal);
    this.lookAt({
      column: clamp(goal.column, column - across, column + across),
      row: clamp(goal.row, row - down, row + down),
    });
  }

  /** Puts a place on the map under a point of the canvas. */
  pin(place: Cell, point: Readonly<Vec2>): void {
    const there = this.placeAt(point);
    const { column, row } = this.#at;
    this.lookAt({ column: column + place.column - there.column, row: row + place.row - there.row }, true);
  }

  /** It goes out as far as shows the whole site. */
  zoomBy(factor: number): void {
    const fitted = this.cellSize / this.#zoom;
    const whole = Math.min(1, this.area.height / (this.#site().height + MARGIN) / fitted);
    this.#zoom = clamp(this.#zoom * factor, whole, Math.max(1, LARGEST_CELL / fitted));
  }

  update(reducedMotion: boolean): void {
    const { screen, dt } = this.#frame;
    const goal = this.#kept(this.#goal);
    const eased = (axis: keyof Cell): number => damp(this.#at[axis], goal[axis], 12, dt);
    Object.assign(
      this.#at,
      reducedMotion ? goal : this.#kept({ column: eased('column'), row: eased('row') }),
    );

    const { area } = this;
    Object.assign(this.#frame.write(this.#entity, Transform2), { x: this.#at.column, y: -this.#at.row });
    Object.assign(this.#frame.write(this.#entity, Camera2), {
      zoom: this.cellSize / CELL_PIXELS,
      viewport: {
        x: area.x / screen.width,
        y: 1 - (area.y + area.height) / screen.height,
        width: area.width / screen.width,
        height: area.height / screen.height,
      },
    });
  }

  /** The nearest place to look at that shows no more than the margin beyond the site. */
  #kept({ column, row }: Cell): Cell {
    const { width, height } = this.#site();
    const [across, down] = this.#reach();
    const within = (value: number, cells: number, reach: number): number => {
      const slack = Math.max(0, (cells + MARGIN) / 2 - reach);
      return clamp(value, (cells - 1) / 2 - slack, (cells - 1) / 2 + slack);
    };
    return { column: within(column, width, across), row: within(row, height, down) };
  }

  /** The cells from the middle of the area to its side, and to its top. */
  #reach(): [number, number] {
    return [this.area.width / 2 / this.cellSize, this.area.height / 2 / this.cellSize];
  }
}
