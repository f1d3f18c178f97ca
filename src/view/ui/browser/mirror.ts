import type { Rect } from '../../../core/spatial/index.ts';
import type { SemanticNode, Semantics } from '../semantics.ts';
import { attributesOf, contentOf, idOf } from './attributes.ts';

/** Nobody can listen faster, and a HUD that changes in every frame then costs little. */
const LEAST_INTERVAL_MS = 200;
const KEPT_ANNOUNCEMENTS = 3;
const STEPS: Readonly<Record<string, number>> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

export function place({ style }: HTMLElement, { x, y, width, height }: Rect): void {
  const box = { left: x, top: y, width, height };
  for (const [side, pixels] of Object.entries(box)) {
    const length = `${Math.round(pixels)}px`;
    if (style.getPropertyValue(side) !== length) style.setProperty(side, length);
  }
}

/**
 * The UI as unseen elements, for screen readers. The keyboard's focus stays on the canvas, which names the focused
 * one. If a reader moves it in here, it follows the UI's from then on, and keys are passed to the canvas.
 */
export class Mirror {
  readonly #semantics: Semantics;
  readonly #canvas: HTMLCanvasElement;
  readonly #root = document.createElement('div');
  readonly #announcer = document.createElement('div');
  /** Ids must differ between the games of a page, each of which may bring its own engine. */
  readonly #prefix = `tickwright-${Math.random().toString(36).slice(2)}`;
  #elements = new Map<number, HTMLElement>();
  readonly #nodes = new WeakMap<EventTarget, SemanticNode>();
  /** The text field that a real one stands in for. */
  #edited: number | undefined;
  #version = -1;
  #announced: number;
  #syncedAt = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** A key has gone down since the last sync, so the focus may have moved. */
  #urgent = false;

  constructor(
    semantics: Semantics,
    canvas: HTMLCanvasElement,
    host: HTMLElement,
    name: string,
    signal: AbortSignal,
  ) {
    this.#semantics = semantics;
    this.#canvas = canvas;
    this.#announced = semantics.announcement.count;
    const root = this.#root;
    // An application gets every key, and a document inside one can still be browsed.
    Object.assign(root, { id: this.#prefix, role: 'document' });
    Object.assign(this.#announcer, { role: 'log', ariaLive: 'polite' });
    host.append(root, this.#announcer);
    const given = Object.entries({
      role: 'application',
      'aria-label': name || 'Game',
      'aria-owns': root.id,
    }).filter(([attribute]) => !canvas.hasAttribute(attribute));
    for (const [attribute, value] of given) canvas.setAttribute(attribute, value);

    root.addEventListener(
      'click',
      ({ target }) =>
        this.#act(target, (node) => {
          node.focus();
          node.activate();
        }),
      { signal },
    );
    root.addEventListener(
      'focusin',
      ({ target }) => this.#act(target, (node) => node.focused || node.focus()),
      { signal },
    );
    for (const type of ['keydown', 'keyup'] as const)
      root.addEventListener(type, (event) => this.#pass(event), { signal });
    // The canvas lets go of its keys when it blurs, and no release would be passed on from elsewhere.
    root.addEventListener(
      'focusout',
      ({ relatedTarget }) =>
        root.contains(relatedTarget as Node) || canvas.dispatchEvent(new FocusEvent('blur')),
      { signal },
    );
    canvas.addEventListener('keydown', () => (this.#urgent = true), { signal });
    signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      for (const [attribute] of [...given, ['aria-activedescendant']]) canvas.removeAttribute(attribute!);
    });
  }

  /** Call it after each frame. */
  update(): void {
    if (this.#version === this.#semantics.version) return;
    const wait = this.#urgent ? 0 : this.#syncedAt + LEAST_INTERVAL_MS - performance.now();
    if (wait <= 0) this.#sync();
    else this.#timer ??= setTimeout(() => this.#sync(), wait);
  }

  setEdited(id: number | undefined): void {
    this.#edited = id;
    this.#urgent = true;
  }

  #act(target: EventTarget | null, action: (node: SemanticNode) => unknown): void {
    const node = target && this.#nodes.get(target);
    if (node) action(node);
    this.#urgent = true;
  }

  #pass(event: KeyboardEvent): void {
    const node = this.#nodes.get(event.target!);
    const steps = STEPS[event.key];
    // A phone's reader turns a swipe into an arrow key at the element.
    if (steps && event.type === 'keydown' && (node?.role === 'slider' || node?.role === 'spinbutton')) {
      this.#act(event.target, () => node.adjust(steps));
      return event.preventDefault();
    }
    const { code, key, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
    const stroke = { code, key, repeat, shiftKey, ctrlKey, altKey, metaKey, cancelable: true };
    if (!this.#canvas.dispatchEvent(new KeyboardEvent(event.type, stroke))) event.preventDefault();
  }

  #sync(): void {
    const canvas = this.#canvas;
    const { roots, focused, announcement, version } = this.#semantics;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#urgent = false;
    this.#version = version;
    this.#syncedAt = performance.now();
    const hadFocus = this.#root.matches(':focus-within');
    const old = this.#elements;
    this.#elements = new Map();
    this.#fill(this.#root, roots, { x: 0, y: 0 }, old);
    const target = focused && this.#elements.get(focused.id);
    if (target && canvas.getAttribute('aria-activedescendant') !== target.id)
      canvas.setAttribute('aria-activedescendant', target.id);
    else if (!target) canvas.removeAttribute('aria-activedescendant');
    if (hadFocus && target) target.focus({ preventScroll: true });
    else if (hadFocus && !this.#root.matches(':focus-within')) canvas.focus({ preventScroll: true });
    if (announcement.count !== this.#announced) this.#announce(announcement.text);
    this.#announced = announcement.count;
  }

  /** A new element each time, so that the same words are said again. */
  #announce(text: string): void {
    this.#announcer.append(Object.assign(document.createElement('div'), { textContent: text }));
    if (this.#announcer.children.length > KEPT_ANNOUNCEMENTS) this.#announcer.firstChild!.remove();
  }

  /** An element that stays is not moved, since that would take the focus from it. */
  #fill(
    parent: HTMLElement,
    nodes: readonly SemanticNode[],
    origin: Pick<Rect, 'x' | 'y'>,
    old: ReadonlyMap<number, HTMLElement>,
  ): void {
    const wanted = nodes
      .filter(({ id }) => id !== this.#edited)
      .map((node) => this.#elementOf(node, origin, old));
    const kept = new Set<Element>(wanted);
    for (const child of Array.from(parent.children)) if (!kept.has(child)) child.remove();
    let next = parent.firstElementChild;
    for (const element of wanted) {
      if (element === next) next = next.nextElementSibling;
      else parent.insertBefore(element, next);
    }
  }

  #elementOf(
    node: SemanticNode,
    origin: Pick<Rect, 'x' | 'y'>,
    old: ReadonlyMap<number, HTMLElement>,
  ): HTMLElement {
    let element = old.get(node.id);
    if (!element) {
      element = Object.assign(document.createElement('div'), { id: idOf(this.#prefix, node) });
      element.style.position = 'absolute';
    }
    this.#elements.set(node.id, element);
    this.#nodes.set(element, node);
    for (const [name, value] of Object.entries(attributesOf(node, this.#prefix))) {
      if (value === undefined) element.removeAttribute(name);
      else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
    }
    const { bounds, children } = node;
    place(element, { ...bounds, x: bounds.x - origin.x, y: bounds.y - origin.y });
    if (children.length > 0) this.#fill(element, children, bounds, old);
    else if (element.firstElementChild || element.textContent !== contentOf(node))
      element.textContent = contentOf(node);
    return element;
  }
}
