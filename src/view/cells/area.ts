import type { Grid } from './grid.ts';
import { type CellPoint, checkKeyName, type MouseButton } from './input.ts';

/** Where a region lies, and the input that reaches it. */
export class Area {
  /** The column of its left edge on the whole screen. */
  readonly x: number;
  /** The row of its top edge on the whole screen. */
  readonly y: number;
  readonly width: number;
  readonly height: number;
  protected readonly grid: Grid;
  // The part that its ancestors let show, on the whole screen. `right` and `bottom` are just outside it.
  protected readonly left: number;
  protected readonly top: number;
  protected readonly right: number;
  protected readonly bottom: number;
  protected layer: number;

  constructor(grid: Grid, parent: Area | undefined, x: number, y: number, width: number, height: number) {
    this.grid = grid;
    this.x = (parent?.x ?? 0) + whole(x);
    this.y = (parent?.y ?? 0) + whole(y);
    this.width = Math.max(0, whole(width));
    this.height = Math.max(0, whole(height));
    this.left = Math.max(this.x, parent?.left ?? 0);
    this.top = Math.max(this.y, parent?.top ?? 0);
    this.right = Math.min(this.x + this.width, parent?.right ?? grid.width);
    this.bottom = Math.min(this.y + this.height, parent?.bottom ?? grid.height);
    this.layer = parent?.layer ?? 0;
  }

  /** Whether input reaches it, which is unless a modal region is over it. */
  get active(): boolean {
    return this.layer === this.grid.top && this.layer >= this.grid.modals;
  }

  /** The cell that the mouse is over, if that is in this region. */
  get pointer(): CellPoint | undefined {
    return this.#local(this.grid.input.pointer);
  }

  /**
   * Takes this frame's key if it is one of `keys`. Each is a character, such as 'q' or '?', or a name, such as
   * 'Enter', 'Space', 'ArrowUp', 'Shift+Tab' or 'Ctrl+s'. A held key repeats.
   */
  pressed(...keys: string[]): boolean {
    for (const key of keys) checkKeyName(key);
    const { event } = this.grid.input;
    return event?.kind === 'key' && this.active && keys.includes(event.name) && this.#take(true);
  }

  /** Takes what was typed or pasted this frame, and tells the host that letters are text for now, not actions. */
  typed(): string {
    if (!this.active) return '';
    const { input } = this.grid;
    input.typing = true;
    return input.event?.kind === 'key' && input.event.text ? this.#take(input.event.text) : '';
  }

  /** Takes a press of `button` in this region, and returns its cell. */
  clicked(button: MouseButton = 'left'): CellPoint | undefined {
    const { event } = this.grid.input;
    const cell = event?.kind === 'press' && event.button === button ? this.#local(event) : undefined;
    return cell && this.#take(cell);
  }

  /** Where the mouse is, even outside, from a left press in this region up to and including its release. */
  dragged(): CellPoint | undefined {
    const { input } = this.grid;
    const to = this.#local(input.grip) && input.draggedTo;
    return to && { x: to.x - this.x, y: to.y - this.y };
  }

  /** Takes the rows that the wheel turned over this region. Down is positive. */
  wheel(): number {
    const { event } = this.grid.input;
    return event?.kind === 'wheel' && this.#local(event) ? this.#take(event.rows) : 0;
  }

  /** Shows the terminal's own cursor at a cell for this frame. */
  showCursor(x: number, y: number): void {
    const cell = { x: this.x + whole(x), y: this.y + whole(y) };
    if (this.#local(cell)) this.grid.cursor = cell;
  }

  #local(cell: CellPoint | undefined): CellPoint | undefined {
    if (!cell || !this.active) return undefined;
    const { x, y } = cell;
    const isInside = x >= this.left && x < this.right && y >= this.top && y < this.bottom;
    return isInside ? { x: x - this.x, y: y - this.y } : undefined;
  }

  #take<T>(result: T): T {
    this.grid.input.event = undefined;
    return result;
  }
}

/** Rounds down, and reads NaN and the infinities as 0. */
export function whole(value: number): number {
  return Math.floor(value) | 0;
}
