import { clamp, type Cell } from 'tickwright';
import type { Action, SiteMap, Tool } from '../../panels/index.ts';
import type { MapCamera } from './camera.ts';

const ZOOM_STEP = 1.4;

/** The cell that the player has picked, and the tool in their hand. */
export class Cursor {
  cell: Cell = { column: 0, row: 0 };
  toolKey: string | undefined;
  readonly tools: () => readonly Tool[];
  readonly #site: () => SiteMap;
  readonly #camera: MapCamera;

  constructor(site: () => SiteMap, tools: () => readonly Tool[], camera: MapCamera) {
    this.#site = site;
    this.tools = tools;
    this.#camera = camera;
  }

  get tool(): Tool | undefined {
    return this.tools().find(({ key }) => key === this.toolKey);
  }

  /** What the tool would do here. */
  get action(): Action | undefined {
    return this.tool?.at(this.cell);
  }

  /** The camera stays still, as it must under a pointer. Returns whether that is another cell. */
  point(place: Cell): boolean {
    const { width, height } = this.#site();
    const column = clamp(Math.round(place.column), 0, width - 1);
    const row = clamp(Math.round(place.row), 0, height - 1);
    const moved = column !== this.cell.column || row !== this.cell.row;
    this.cell = { column, row };
    return moved;
  }

  moveTo(cell: Cell): void {
    this.point(cell);
    this.#camera.reveal(this.cell);
  }

  /** Picks the host, with all its floor in sight. */
  goHome(): void {
    this.point(this.#site().home);
    this.#camera.lookAt(this.#middleOfFloor(0));
  }

  changeFloor(): void {
    this.point(this.#middleOfFloor(1));
    this.#camera.lookAt(this.cell);
  }

  /** A step in, or out, with the cursor kept in sight. */
  zoom(steps: number): void {
    this.#camera.zoomBy(ZOOM_STEP ** steps);
    this.#camera.reveal(this.cell);
  }

  /** Goes round the tools, and an empty hand. */
  turnTool(steps: number): void {
    const keys = [undefined, ...this.tools().map(({ key }) => key)];
    this.toolKey = keys.at((keys.indexOf(this.toolKey) + steps) % keys.length);
  }

  /** Of the cursor's floor, or the one so many after it. */
  #middleOfFloor(steps: number): Cell {
    const { floors } = this.#site();
    const { column, row } = this.cell;
    const here = floors.findIndex(({ top, bottom }) => row >= top && row <= bottom);
    const { top, bottom } = floors.at((here + steps) % floors.length)!;
    return { column, row: (top + bottom) / 2 };
  }
}
