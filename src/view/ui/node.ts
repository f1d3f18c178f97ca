import { DEVELOPMENT } from '#mode';
import { fail } from '../../core/errors/index.ts';
import type { Rect } from '../../core/spatial/index.ts';
import { FlexBox, type Pair } from './flex.ts';
import { flatten, Fragment, updateSlots, type Slot } from './fragment.ts';
import type { UiLayer } from './layer.ts';
import { Lettering } from './lettering.ts';
import { mistakeIn } from './mistakes.ts';
import { styleOfPart, type PartState } from './parts.ts';
import type { Pen } from './pen.ts';
import type { Props, Resolved } from './props.ts';
import { Scroller } from './scroller.ts';
import {
  INHERITED_LAYOUT_KEYS,
  INHERITED_PAINT_KEYS,
  LAYOUT_KEYS,
  same,
  sidesOf,
  type InheritedStyle,
} from './style.ts';
import { darkTheme, type Theme } from './theme.ts';

/** A string, or a function that gives one, becomes a label. */
export type Child =
  | UiNode
  | Fragment
  | string
  | (() => string | number)
  | false
  | null
  | undefined
  | readonly Child[];

/** What a node has from its ancestors. The object is replaced when any of it changes. */
export type Heritage = Readonly<Pick<Resolved, keyof InheritedStyle> & { theme: Theme; epoch: number }>;

/** What widgets can do beyond their props. */
export interface Behavior {
  /** Runs after each layout. It returns true if it has changed what is to be laid out. */
  settle?(): boolean;
  /** Draws beneath its text, from its own top left. */
  paint?(pen: Pen): void;
  /** Its text is one line, however little room there is. */
  readonly unwrapped?: boolean;
  adjust?(steps: number): void;
  setText?(text: string): void;
  onBlur?(): void;
  /** Makes it a drop zone. */
  accepts?(item: unknown): boolean;
  drop?(item: unknown): void;
  /** Makes it something to carry. */
  item?(): unknown;
}

const STATES = ['hovered', 'pressed', 'focused', 'on', 'disabled', 'overflows'] as const;
const ON = 8;
const DISABLED = 16;
const OVERFLOWS = 32;
const INHERITED_KEYS = /* @__PURE__ */ [INHERITED_LAYOUT_KEYS, INHERITED_PAINT_KEYS].flat();
const HANDLER = /^on[A-Z]/;
const NO_HERITAGE: Heritage = { theme: darkTheme, epoch: -1 };

let lastId = 0;

export function stateOf(bits: number): PartState {
  return Object.fromEntries(STATES.map((name, bit) => [name, (bits & (1 << bit)) !== 0])) as Record<
    keyof PartState,
    boolean
  >;
}

export function slotsOf(child: Child): Slot[] {
  if (child instanceof UiNode || child instanceof Fragment) return [child];
  if (typeof child === 'string' || typeof child === 'function')
    return [new UiNode({ text: child, shrink: 1 })];
  if (DEVELOPMENT && child && !Array.isArray(child))
    fail(
      'ui-child',
      `${JSON.stringify(child)} can't be a child.`,
      typeof child === 'number' ? `Write label(${child}).` : 'Props come first, and children after them.',
    );
  return child ? child.flatMap(slotsOf) : [];
}

/** A box in a layer. Make one with `box`, `row`, `label` and their kin. */
export class UiNode extends FlexBox {
  readonly id: number = ++lastId;
  /** With the theme's style, as of the last frame. */
  props: Resolved = {};
  children: UiNode[] = [];
  parent: UiNode | undefined;
  hovered = false;
  pressed = false;
  /** @internal Undefined while it is not shown. */
  layer: UiLayer | undefined;
  /** @internal Makes the parts of a widget look `on`. */
  lit = false;
  /** @internal */
  behavior: Behavior = {};
  /** @internal What it hands down. */
  heritage: Heritage = NO_HERITAGE;
  /** @internal */
  lettering: Lettering | undefined;
  /** @internal */
  scroller: Scroller | undefined;
  readonly #given: Record<string, unknown> = {};
  readonly #bindings: { readonly key: string; readonly poll: (node: UiNode) => unknown }[] = [];
  readonly #slots: Slot[];
  #inherited: Heritage | undefined;
  #state = 0;
  #fresh = true;

  constructor(props: Props, children: Child = []) {
    super();
    for (const [key, value] of Object.entries(props)) {
      if (typeof value !== 'function' || HANDLER.test(key)) this.#given[key] = value;
      else this.#bindings[key === 'hidden' ? 'unshift' : 'push']({ key, poll: value as () => unknown });
    }
    this.#slots = slotsOf(children);
  }

  get theme(): Theme {
    return this.heritage.theme;
  }

  get rtl(): boolean {
    return this.heritage.direction === 'rtl';
  }

  get focused(): boolean {
    return this.layer?.focused === this;
  }

  get disabled(): boolean {
    return (this.#state & DISABLED) !== 0;
  }

  /** @internal Whether it can be focused, unless it is disabled. */
  get isControl(): boolean {
    return this.props.focusable ?? this.props.onActivate !== undefined;
  }

  /** @internal */
  get shows(): boolean {
    return !!this.layer && !this.closest((node) => node.props.hidden);
  }

  /** Where it is drawn, in its layer's units and from the layer's top left. */
  get bounds(): Rect {
    const { x, y } = this.parent?.bounds ?? { x: 0, y: 0 };
    return { x: x + this.shiftX, y: y + this.shiftY, width: this.width, height: this.height };
  }

  /** The same in CSS pixels from the canvas's top left, as the mouse's position is. */
  get canvasBounds(): Rect {
    return this.layer?.toCss(this.bounds) ?? this.bounds;
  }

  /** @internal From its parent's top left, as drawn. */
  get shiftX(): number {
    const { parent } = this;
    return this.x + ((this.props.offsetX ?? 0) - (parent?.scroller?.at[0] ?? 0)) * (parent?.rtl ? -1 : 1);
  }

  /** @internal */
  get shiftY(): number {
    return this.y + (this.props.offsetY ?? 0) - (this.parent?.scroller?.at[1] ?? 0);
  }

  /**
   * Gives it the focus, and its layer the keys. A container passes that to its first control. A node that is not
   * shown yet takes it when it is.
   */
  focus(): void {
    const { layer } = this;
    if (!layer) return void (this.#given.autofocus = true);
    const inside = (stop: UiNode): unknown => stop.closest((around) => around === this);
    layer.engage(layer.canFocus(this) ? this : (layer.stops().find(inside) ?? this));
  }

  /** Scrolls a `scroll` or a `list` as near as it goes to that distance from its start. */
  scrollTo({ x, y }: { readonly x?: number; readonly y?: number }): void {
    const scroller = (this.scroller ??= new Scroller(this));
    scroller.aim(x ?? scroller.at[0], y ?? scroller.at[1]);
  }

  /** @internal Itself or an ancestor. */
  closest(test: (node: UiNode) => unknown): UiNode | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** @internal Itself and what shows in it, in the order of the tree. */
  collect(test: (node: UiNode) => unknown, found: UiNode[] = []): UiNode[] {
    if (this.props.hidden) return found;
    if (test(this)) found.push(this);
    for (const child of this.children) child.collect(test, found);
    return found;
  }

  /** @internal */
  measure(size: Pair, room: Pair): Pair | undefined {
    const { image, frame = 0, slice } = this.props;
    if (this.lettering) return this.lettering.measure(room[0]);
    if (!image || slice || this.children.length > 0) return undefined;
    const { width, height } = this.layer!.ui.picture.sizeOf(image, frame);
    const scale = size[0] / width || size[1] / height || 1;
    return [width * scale, height * scale];
  }

  /** @internal Words stay whole and lines stay apart, unless it has a least size of its own or an ellipsis. */
  leastSize(axis: 0 | 1): number {
    const { minWidth, minHeight, maxLines, padding } = this.props;
    if (!this.lettering || (axis ? minHeight : (minWidth ?? maxLines)) !== undefined) return 0;
    const [, right, , left] = sidesOf(padding);
    return axis ? Infinity : this.lettering.widestWord() + left + right;
  }

  /** @internal Polls what is bound, and follows the state of `control`, which is the one around it. */
  update(layer: UiLayer, inherited: Heritage, control: number): void {
    const given = this.#given;
    let changed = inherited !== this.#inherited;
    this.layer = layer;
    if (!this.#inherited) this.heritage = inherited;
    for (const { key, poll } of this.#bindings) {
      if (key !== 'hidden' && given.hidden) break;
      const value = layer.ui.guard(poll, this, given[key]);
      if (same(value, given[key])) continue;
      given[key] = value;
      changed = true;
    }
    let state = control;
    if (given.focusable ?? given.onActivate ?? this.behavior.accepts)
      state = (control & DISABLED) | +this.hovered | (+this.pressed << 1) | (+layer.rings(this) << 2);
    if (given.checked || given.selected || this.lit) state |= ON;
    if (given.disabled || state & DISABLED) state = (state & ON) | DISABLED;
    const own = this.scroller?.range(1) ? state | OVERFLOWS : state;
    if (changed || own !== this.#state) {
      this.#state = own;
      this.#restyle(layer, inherited);
    }
    if (this.props.hidden) return;
    if (updateSlots(this.#slots, layer.ui) || this.#fresh) this.#adopt();
    if (this.#fresh && this.props.autofocus) layer.wanted = this;
    this.#fresh = false;
    if (this.props.onFrame || this.scroller || this.behavior.settle) layer.busy.push(this);
    for (const child of this.children) child.update(layer, this.heritage, state);
  }

  /** @internal Has it measured again, with all that is around it. */
  invalidate(): void {
    this.sizes.length = 0;
    this.placed = false;
    this.parent?.invalidate();
  }

  /** @internal */
  detach(): void {
    this.layer = this.parent = this.#inherited = undefined;
    this.hovered = this.pressed = false;
    this.#fresh = true;
    for (const child of this.children) child.detach();
  }

  #restyle(layer: UiLayer, inherited: Heritage): void {
    const { part } = this.#given as Resolved;
    const before = this.props;
    const props: Resolved = part ? styleOfPart(part, stateOf(this.#state), inherited.theme) : {};
    for (const [key, value] of Object.entries(this.#given)) {
      const mistake = DEVELOPMENT && mistakeIn(key, value);
      if (mistake) layer.ui.warn('ui-prop', ...mistake);
      else if (
        key !== 'text' &&
        [value].flat().some((each) => typeof each === 'number' && !Number.isFinite(each))
      )
        layer.ui.warn(
          'ui-number',
          `The UI's "${key}" is ${value}, so it is ignored.`,
          'Give a finite number.',
        );
      else if (value !== undefined) (props as Record<string, unknown>)[key] = value;
    }
    const heritage = { ...inherited };
    for (const key of INHERITED_KEYS)
      if (props[key] !== undefined) Object.assign(heritage, { [key]: props[key] });
    const old = this.heritage;
    const reflows =
      !this.#inherited ||
      heritage.epoch !== old.epoch ||
      INHERITED_LAYOUT_KEYS.some((key) => heritage[key] !== old[key]) ||
      !same(props.text, before.text) ||
      LAYOUT_KEYS.some((key) => !same(props[key], before[key]));
    if (!same(heritage, old, 2)) this.heritage = heritage;
    this.props = props;
    this.#inherited = inherited;
    this.scroller = props.scroll && (this.scroller ?? new Scroller(this));
    this.lettering = props.text === undefined ? undefined : (this.lettering ?? new Lettering(this));
    if (reflows) this.invalidate();
    layer.ui.touch();
  }

  #adopt(): void {
    const children = flatten(this.#slots);
    const kept = new Set(children);
    for (const child of this.children) if (child.parent === this && !kept.has(child)) child.detach();
    for (const child of children) {
      if (child.parent && child.parent !== this) child.detach();
      child.parent = this;
    }
    this.children = children;
    this.invalidate();
    this.layer!.ui.touch();
  }
}
