import type { Vec2 } from '../../core/math/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import type { InputDevice } from '../devices/index.ts';
import { layOut } from './flex.ts';
import { nearest } from './focus.ts';
import { UiNode, type Child } from './node.ts';
import { regionOf, type Region } from './region.ts';
import { AXES } from './scroller.ts';
import type { UiService } from './service.ts';
import { same } from './style.ts';
import { Tooltip } from './tooltip.ts';
import type { Layer, LayerOptions } from './ui.ts';

/** Something that is being dragged. */
export interface Carry {
  readonly source: UiNode;
  readonly item: unknown;
  /** Where a pointer has its top left. Without one it goes with the focus. */
  at?: Vec2;
}

/** A layout can bring rows or a scroll bar, which call for another. A node that never rests gets no more. */
const MOST_PASSES = 6;

export class UiLayer implements Layer {
  readonly ui: UiService;
  readonly options: LayerOptions;
  readonly root: UiNode;
  readonly tooltip: Tooltip = new Tooltip(this);
  /** As it was last drawn, which is what pointers aim at. */
  region: Region;
  focused: UiNode | undefined;
  /** It has appeared and asks for the focus. */
  wanted: UiNode | undefined;
  carry: Carry | undefined;
  /** The nodes that have something to do in each frame. */
  readonly busy: UiNode[] = [];
  /** Those that close when it does. */
  readonly dependents: Set<Layer> = new Set();
  closed = false;
  opacity = 1;
  offsetX = 0;
  offsetY = 0;
  hidden = false;
  inert = false;
  /** It has the keys only because one of its nodes asked for the focus. */
  #borrows = false;
  #focusedAt: Rect | undefined;
  #toReveal: UiNode | undefined;
  #looks: unknown[] = [];
  #checkedAt = -1;

  constructor(ui: UiService, content: Child, options: LayerOptions) {
    this.ui = ui;
    this.options = options;
    this.region = regionOf(ui.around, ui, options);
    const padding = () => {
      const { insets } = this.region;
      // Padding is mirrored, and a notch is not.
      return ui.direction === 'rtl' ? ([insets[0], insets[3], insets[2], insets[1]] as const) : insets;
    };
    this.root = new UiNode(
      { padding, label: options.label, role: options.modal ? 'dialog' : 'group' },
      content,
    );
  }

  get live(): boolean {
    return !this.hidden && !this.inert && !this.closed;
  }

  get takesKeys(): boolean {
    return this.live && (this.options.modal || this.options.focus || this.#borrows);
  }

  hears(device: InputDevice): boolean {
    const { player } = this.options;
    return (
      this.live && (player === undefined || this.ui.around.frame.controls.devicesOf(player).includes(device))
    );
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.focus(undefined);
    this.ui.remove(this);
    this.root.detach();
    for (const layer of this.dependents) layer.close();
    this.options.onClose?.();
  }

  /** Follows the canvas, the cameras and its own settings. */
  locate(): void {
    const region = this.hidden ? this.region : regionOf(this.ui.around, this.ui, this.options);
    const looks = [region, this.opacity, this.offsetX, this.offsetY, this.hidden, this.inert];
    if (same(looks, this.#looks)) return;
    this.#looks = looks;
    this.region = region;
    this.ui.touch();
  }

  /** Brings the nodes, their layout and the focus up to date. */
  refresh(): void {
    const { root, ui } = this;
    const { width, height, scale } = this.region;
    const size = [width / scale, height / scale] as const;
    for (let pass = 0, again = true; again && pass < MOST_PASSES && !this.closed; pass++) {
      this.busy.length = 0;
      root.update(this, ui.heritage, 0);
      again = !root.placed || root.width !== size[0] || root.height !== size[1];
      if (again) {
        layOut(root, size);
        ui.stats.layouts++;
      }
      for (const node of this.busy) {
        for (const axis of AXES) node.scroller?.to(axis, node.scroller.at[axis]);
        if (node.behavior.settle?.()) again = true;
      }
      if (!again && (this.#checkedAt !== ui.version || this.wanted)) again = this.#mendFocus();
    }
  }

  /** From CSS pixels to its own units. */
  toLocal(x: number, y: number): Vec2 {
    const { scale, densityX, densityY, x: left, y: top } = this.region;
    return {
      x: (x * densityX - left) / scale - this.offsetX,
      y: (y * densityY - top) / scale - this.offsetY,
    };
  }

  toCss({ x, y, width, height }: Rect): Rect {
    const { scale, densityX, densityY, x: left, y: top } = this.region;
    return {
      x: ((x + this.offsetX) * scale + left) / densityX,
      y: ((y + this.offsetY) * scale + top) / densityY,
      width: (width * scale) / densityX,
      height: (height * scale) / densityY,
    };
  }

  /** Whether the focus ring is around a node. */
  rings(node: UiNode): boolean {
    return node === this.focused && this.ui.ringsFocus && this.ui.leads(this);
  }

  canFocus(node: UiNode): boolean {
    if (node.disabled || !node.shows || node.layer !== this) return false;
    if (this.carry && !this.carry.at) return !!node.behavior.accepts?.(this.carry.item);
    if (node.isControl) return true;
    // Otherwise nobody could scroll it without a pointer.
    const scrolls = AXES.some((axis) => node.scroller?.range(axis));
    return scrolls && node.collect((each) => each.isControl && !each.disabled).length === 0;
  }

  /** What Tab and the arrows stop at, in Tab's order. */
  stops(): UiNode[] {
    return this.root.collect((node) => !node.props.skip && this.canFocus(node));
  }

  focus(node: UiNode | undefined, reveals = true): void {
    const before = this.focused;
    this.#toReveal = reveals ? node : undefined;
    this.ui.touch();
    if (node === before) return;
    this.focused = node;
    this.#focusedAt = node?.bounds ?? this.#focusedAt;
    before?.behavior.onBlur?.();
    node?.props.onFocus?.(node);
  }

  reveal(node: UiNode): void {
    for (let around = node.parent; around; around = around.parent)
      around.scroller?.reveal(node.bounds, around.theme.size);
  }

  engage(node: UiNode): void {
    this.#borrows = !this.options.modal && !this.options.focus;
    this.focus(node);
  }

  /** Gives back keys that it borrowed. Returns whether it had any. */
  disengage(): boolean {
    if (!this.#borrows) return false;
    this.#borrows = false;
    this.focus(undefined);
    return true;
  }

  activate(node: UiNode): void {
    const { onActivate } = node.props;
    if (node.disabled) return this.ui.cue('refuse', node);
    if (!onActivate) return;
    this.ui.cue('activate', node);
    onActivate(node);
  }

  /** By a pointer that holds it `at` a place, or else by the focus. */
  pickUp(source: UiNode, at?: Vec2): void {
    const item = source.behavior.item!();
    const zones = this.root.collect((node) => !node.disabled && node.behavior.accepts?.(item));
    if (this.carry || (!at && zones.length === 0)) return this.ui.cue('refuse', source);
    this.carry = { source, item, at };
    for (const zone of zones) zone.lit = true;
    if (!at) this.engage(nearest(source.bounds, zones)!);
    this.ui.cue('lift', source);
  }

  /** On a zone, or else back where it was. */
  putDown(zone: UiNode | undefined): void {
    const { carry } = this;
    if (!carry) return;
    this.carry = undefined;
    for (const node of this.root.collect(({ behavior }) => behavior.accepts)) node.lit = false;
    this.ui.cue(zone ? 'drop' : 'back', zone ?? carry.source);
    if (zone) zone.behavior.drop!(carry.item);
    else if (!carry.at) this.focus(carry.source);
  }

  /** Returns whether that has changed anything. */
  #mendFocus(): boolean {
    const { ui, wanted } = this;
    const { version } = ui;
    this.wanted = undefined;
    if (this.carry && !(this.carry.source.shows && this.live)) this.putDown(undefined);
    if (wanted && this.canFocus(wanted)) this.engage(wanted);
    if (this.focused ? !this.canFocus(this.focused) : this.takesKeys) {
      const stops = this.#borrows && !this.focused?.behavior.accepts ? [] : this.stops();
      const heir = this.#focusedAt ? nearest(this.#focusedAt, stops) : stops[0];
      if (!heir) this.disengage();
      if (heir !== this.focused) this.focus(heir);
    }
    if (this.#toReveal) this.reveal(this.#toReveal);
    this.#toReveal = undefined;
    this.#focusedAt = this.focused?.bounds ?? this.#focusedAt;
    this.#checkedAt = ui.version;
    return ui.version !== version;
  }
}
