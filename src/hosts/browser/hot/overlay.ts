import type { Trouble } from '../../../runtime/reload/index.ts';

const NOTICE_MS = 8000;
const PANEL =
  'position:fixed;z-index:2147483647;display:block;box-sizing:border-box;max-height:60%;overflow:auto;' +
  'padding:1em;font:13px/1.5 ui-monospace,monospace;text-align:left;white-space:pre-wrap;color:#fff;';

/** What development shows over the page. It takes neither the focus nor, outside its panel, the pointer. */
export class Overlay {
  readonly #troubles = panel('tickwright-overlay', 'alert', 'inset:auto 0 0;background:#611e');
  readonly #notice = panel(
    'tickwright-notice',
    'status',
    'top:0;right:0;background:#135e;pointer-events:none',
  );
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `outcome` says what has become of the game. */
  show(troubles: readonly Trouble[], outcome: string): void {
    const texts = troubles.map(({ at, message, excerpt }) =>
      [at, message, excerpt].filter(Boolean).join('\n'),
    );
    this.#troubles.textContent = [...texts, outcome].join('\n\n');
    document.body.append(this.#troubles);
  }

  clear(): void {
    this.#troubles.remove();
  }

  /** A remark that goes by itself. It stays in the console. */
  tell(text: string): void {
    console.info(`[tickwright] ${text}`);
    this.#notice.textContent = text;
    document.body.append(this.#notice);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#notice.remove(), NOTICE_MS);
  }
}

function panel(tag: string, role: string, style: string): HTMLElement {
  const element = Object.assign(document.createElement(tag), { role });
  element.style.cssText = PANEL + style;
  return element;
}
