import { layOut } from './flex.ts';
import type { UiLayer } from './layer.ts';
import { UiNode } from './node.ts';
import { clamp } from './style.ts';

/** Seconds. */
const DELAY = 0.5;
/** From what it describes, and from the layer's edges. */
const GAP = 8;

/** A layer's one tooltip. It belongs to what a pointer rests on, or else to what has the focus ring. */
export class Tooltip {
  /** Set by the pointers. */
  pointedAt: UiNode | undefined;
  readonly #layer: UiLayer;
  readonly #node = new UiNode({ part: 'tooltip', text: () => this.#owner?.props.tooltip ?? '' });
  #owner: UiNode | undefined;
  #waited = 0;

  constructor(layer: UiLayer) {
    this.#layer = layer;
  }

  get showing(): boolean {
    return this.#waited >= DELAY;
  }

  /** Until it has another owner. */
  dismiss(): void {
    if (this.showing) this.#layer.ui.touch();
    this.#waited = -Infinity;
  }

  step(dt: number): void {
    const { focused, ui, live, carry } = this.#layer;
    const { showing } = this;
    const near = focused && this.#layer.rings(focused) ? focused : this.pointedAt;
    const owner = live && !carry && near?.shows ? near.closest(({ props }) => props.tooltip) : undefined;
    if (owner !== this.#owner) this.#waited = 0;
    else if (owner) this.#waited += dt;
    this.#owner = owner;
    if (showing !== this.showing) ui.touch();
  }

  /** Above its owner if there is room, and never off the layer. */
  placed(): UiNode | undefined {
    if (!this.showing || !this.#owner?.shows) return undefined;
    const node = this.#node;
    const { root, ui } = this.#layer;
    const { x, y, width, height } = this.#owner.bounds;
    node.update(this.#layer, ui.heritage, 0);
    layOut(node, [NaN, NaN], [root.width - 2 * GAP, Infinity]);
    const above = y - GAP - node.height;
    node.x = clamp(x + (width - node.width) / 2, GAP, root.width - GAP - node.width);
    node.y = above >= GAP ? above : Math.min(y + height + GAP, root.height - node.height);
    return node;
  }
}
