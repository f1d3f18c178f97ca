import type { Session } from '../../online/index.ts';

// Set through the object model, which a content policy allows where it forbids a style attribute.
const PANEL =
  'position:absolute;z-index:2147483645;display:grid;gap:12px;justify-items:center;box-sizing:border-box;' +
  'width:max-content;padding:16px 22px;translate:-50% -50%;border-radius:10px;overflow-wrap:anywhere;' +
  'font:15px/1.4 system-ui,sans-serif;text-align:center;color:#fff;background:#16181de8;box-shadow:0 4px 24px #0008';
const BUTTON =
  'margin:0 4px;padding:7px 14px;border:0;border-radius:6px;font:inherit;color:#16181d;background:#e8a33d;cursor:pointer';

const HEADINGS: Partial<Record<Session['status'], string>> = {
  joining: 'Connecting…',
  reconnecting: 'Reconnecting…',
  refused: "Couldn't join",
  lost: 'Disconnected',
};

export type Choice = readonly [label: string, choose: () => void];

/** Says over a game's canvas why nothing moves. */
export class Notice {
  readonly #canvas: HTMLCanvasElement;
  readonly #element = document.createElement('tickwright-connection');
  readonly #observer = new ResizeObserver(() => this.#place());

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#element.style.cssText = PANEL;
  }

  /** `choices` are offered once there is nothing more to wait for. */
  show(session: Session | undefined, choices: readonly Choice[]): void {
    const heading = session && HEADINGS[session.status];
    if (!heading) return this.hide();
    const element = this.#element;
    const { problem } = session;
    element.role = problem ? 'alert' : 'status';
    element.replaceChildren(part('strong', heading));
    if (problem) {
      element.append(part('span', problem.message));
      if (choices.length > 0) element.appendChild(part('span', '')).append(...choices.map(buttonOf));
      // Or the buttons couldn't be pointed at.
      if (document.pointerLockElement === this.#canvas) document.exitPointerLock();
    }
    this.#canvas.after(element);
    this.#observer.observe(this.#canvas);
    this.#place();
  }

  hide(): void {
    this.#observer.disconnect();
    this.#element.remove();
  }

  /** As the canvas's sibling, it is placed from the same corner. */
  #place(): void {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#canvas;
    Object.assign(this.#element.style, {
      left: `${offsetLeft + offsetWidth / 2}px`,
      top: `${offsetTop + offsetHeight / 2}px`,
      maxWidth: `min(28em, ${offsetWidth * 0.9}px)`,
    });
  }
}

function part(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

function buttonOf([label, choose]: Choice): HTMLElement {
  const button = part('button', label);
  button.style.cssText = BUTTON;
  button.addEventListener('click', choose);
  return button;
}
