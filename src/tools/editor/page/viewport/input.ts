import { signal, type Signal } from '@preact/signals';
import { Vec2 } from '../../../../core/math/index.ts';
import type { Rect } from '../../../../core/spatial/index.ts';
import type { Drag, Pointer } from './api.ts';
import { Navigation, type Steering } from './navigation.ts';
import { nudge } from './nudging.ts';
import type { Overlay } from './overlay.ts';
import { click, dragHandle, dragSelection, handleAt, SLACK } from './pressing.ts';
import type { ViewportState } from './state.ts';

/** A button that is held. */
interface Press {
  readonly pointerId: number;
  readonly button: number;
  readonly start: Vec2;
  last: Vec2;
  hasMoved: boolean;
  /** It has one or the other. */
  readonly steering?: Steering | undefined;
  readonly drag?: Drag;
  readonly merge: string;
}

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'altKey' | 'ctrlKey' | 'metaKey'>;

const MENU = [
  'entity.cut',
  'entity.copy',
  'entity.paste',
  'entity.duplicate',
  'entity.delete',
  '-',
  'viewport.frame',
];

export const newMerge = (): string => `viewport.${crypto.randomUUID()}`;

export function screenOf(element: Element, { clientX, clientY }: MouseEvent): Vec2 {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

export function pointerAt({ sight }: ViewportState, screen: Vec2, keys: Modifiers): Pointer {
  const { shiftKey: shift, altKey: alt, ctrlKey, metaKey } = keys;
  return {
    screen,
    world: sight.toWorld(screen),
    ray: sight.ray(screen),
    shift,
    alt,
    mod: ctrlKey || metaKey,
  };
}

/** Hands the mouse and the keys to the camera, the gizmos' handles, the tool, or the selection. */
export class Input {
  readonly navigation: Navigation;
  readonly box: Signal<Rect | undefined> = signal(undefined);
  readonly #hovered = signal<{ screen: Vec2; keys: Modifiers } | undefined>(undefined);
  readonly #state: ViewportState;
  readonly #element: HTMLElement;
  readonly #overlay: Overlay;
  #press: Press | undefined;
  /** A key that is held makes one step. */
  #nudges = newMerge();

  constructor(state: ViewportState, element: HTMLElement, overlay: Overlay, lifetime: AbortSignal) {
    this.navigation = new Navigation(state);
    this.#state = state;
    this.#element = element;
    this.#overlay = overlay;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      run: (event: HTMLElementEventMap[Type]) => void,
    ): void =>
      element.addEventListener(type, (event) => this.#guard(() => run(event)), {
        signal: lifetime,
        passive: false,
      });
    on('pointerdown', (event) => this.#down(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.#up(event));
    on('pointerleave', () => (this.#hovered.value = undefined));
    for (const type of ['pointercancel', 'blur'] as const) on(type, () => this.cancel());
    for (const type of ['keydown', 'keyup'] as const)
      on(type, (event) => this.#key(event) && event.preventDefault());
    // The middle button would scroll or paste, and the right one flies.
    for (const type of ['contextmenu', 'auxclick', 'mousedown'] as const)
      on(type, (event) => event.preventDefault());
    on('wheel', (event) => {
      event.preventDefault();
      if (!this.#press?.drag)
        this.navigation.wheel(event, screenOf(element, event), this.#press?.steering === 'fly');
    });
  }

  /** It follows the camera too. */
  get hover(): Pointer | undefined {
    const hovered = this.#hovered.value;
    return hovered && pointerAt(this.#state, hovered.screen, hovered.keys);
  }

  /** Takes back the drag that is under way. */
  cancel(): void {
    const press = this.#release();
    if (!press?.drag) return;
    this.#state.editor.workspace.cancel(press.merge);
    press.drag.cancel?.();
  }

  #down(event: PointerEvent): void {
    if (this.#press) return;
    const state = this.#state;
    const { pointerId, button } = event;
    const start = screenOf(this.#element, event);
    const steering = this.navigation.steeringOf(event);
    if (!steering && button !== 0) return;
    this.#element.focus({ preventScroll: true });
    this.#element.setPointerCapture(pointerId);
    const merge = newMerge();
    const drag = steering ? undefined : this.#dragFor(pointerAt(state, start, event), merge);
    this.#press = { pointerId, button, start, last: start, hasMoved: false, steering, drag, merge };
  }

  #dragFor(pointer: Pointer, merge: string): Drag {
    const state = this.#state;
    const handle = handleAt(this.#overlay.handles, pointer.screen);
    if (handle) return dragHandle(state, handle, pointer, merge);
    const tool = state.editable && state.tools.get(state.tool.value);
    return tool?.press?.(pointer, merge) ?? dragSelection(state, pointer, merge, this.box);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    const screen = screenOf(this.#element, event);
    if (press && press.pointerId !== event.pointerId) return;
    this.#hovered.value = press?.steering ? undefined : { screen, keys: event };
    if (!press) return;
    // The right button, pressed during a drag, is another way to cancel it.
    if (press.drag && event.buttons & 2) return this.cancel();
    press.hasMoved ||= Vec2.distance(screen, press.start) > SLACK;
    if (press.steering && !press.hasMoved) return;
    this.#element.toggleAttribute('data-steering', press.steering !== undefined);
    if (press.steering) this.navigation.drag(press.steering, Vec2.subtract(screen, press.last));
    else press.drag!.move?.(this.hover!);
    press.last = screen;
  }

  #up(event: PointerEvent): void {
    if (this.#press?.pointerId !== event.pointerId) return;
    const state = this.#state;
    const { drag, button, hasMoved } = this.#release()!;
    const pointer = pointerAt(state, screenOf(this.#element, event), event);
    drag?.end?.(pointer);
    if (button !== 2 || hasMoved) return;
    void click(state, pointer, true).then(() => state.editor.showMenu(event, MENU));
  }

  /** Returns whether it took the key. */
  #key(event: KeyboardEvent): boolean {
    const [state, press, hovered] = [this.#state, this.#press, this.#hovered.value];
    const isDown = event.type === 'keydown';
    if (press?.steering === 'fly') {
      const flies = this.navigation.key(event);
      press.hasMoved ||= flies;
      if (flies) state.redraw();
      return flies;
    }
    if (hovered && ['Shift', 'Control', 'Meta', 'Alt'].includes(event.key)) {
      this.#hovered.value = { ...hovered, keys: event };
      if (press?.hasMoved) press.drag?.move?.(this.hover!);
    }
    if (press) {
      if (isDown && event.key === 'Escape') this.cancel();
      // Undoing or deleting in the middle of a drag would pull its entities from under it.
      return true;
    }
    if (!isDown || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (!event.repeat) this.#nudges = newMerge();
    return nudge(state, event, this.#nudges);
  }

  #release(): Press | undefined {
    const press = this.#press;
    this.#press = undefined;
    this.#element.removeAttribute('data-steering');
    this.navigation.land();
    return press;
  }

  /** A plug-in's tool may throw. */
  #guard(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.#release();
      this.#state.editor.report(error);
    }
  }
}
