import type { Frame } from '../../view/screens/index.ts';
import type { Display } from './display.ts';
import type { MountedGame } from './mounted-game.ts';

/** A mounted game, or a view's frame. */
export type PanelTarget = MountedGame | Pick<Frame, 'signal'>;

interface Panel {
  dispose(): void;
}

/** One kind of panel, of which a game has at most one over its canvas. */
export class Panels {
  readonly #shown = new WeakMap<Display, Panel>();
  readonly #Panel: new (display: Display) => Panel;

  constructor(kind: new (display: Display) => Panel) {
    this.#Panel = kind;
  }

  /** Until the result is called, or the game or the view ends. */
  show(target: PanelTarget | { readonly display: Display }): () => void {
    const display = displayOf(target);
    const signals = [display?.lifetime.signal, 'signal' in target ? target.signal : undefined];
    if (!display || signals.some((signal) => signal?.aborted)) return () => {};
    if (!this.#shown.has(display)) this.#shown.set(display, new this.#Panel(display));
    const hide = (): void => {
      for (const signal of signals) signal?.removeEventListener('abort', hide);
      this.#hideOn(display);
    };
    for (const signal of signals) signal?.addEventListener('abort', hide);
    return hide;
  }

  toggle(game: MountedGame): void {
    if (this.#shown.has(displayOf(game)!)) this.#hideOn(displayOf(game)!);
    else this.show(game);
  }

  #hideOn(display: Display): void {
    this.#shown.get(display)?.dispose();
    this.#shown.delete(display);
  }
}

/** Both have it, and neither offers it to a game. */
function displayOf(target: object): Display | undefined {
  return (target as { readonly display?: Display }).display;
}
