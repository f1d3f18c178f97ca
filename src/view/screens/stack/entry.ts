import type { Frame } from '../../features/index.ts';
import type { Layer, LayerOptions, UiNode, Ui } from '../../ui/index.ts';
import type { OpenScreen, Screen } from './screen.ts';
import type { Stack } from './stack.ts';
import type { Transition } from './transitions.ts';

/** One place in the stack. After it has ended, its layers stay until they have faded. */
export class Entry implements OpenScreen {
  readonly screen: Screen;
  readonly frame: Frame;
  readonly stack: Stack;
  readonly #lifetime = new AbortController();
  readonly signal: AbortSignal = this.#lifetime.signal;
  active = true;
  visible = true;
  readonly #ui: Ui;
  readonly #transition: Transition;
  readonly #layers = new Set<Layer>();
  readonly #endings = new Set<() => void>();
  #shown: number;
  #side = 1;

  constructor(screen: Screen, stack: Stack, frame: Frame, ui: Ui, transition: Transition, atOnce: boolean) {
    this.screen = screen;
    this.stack = stack;
    this.frame = frame;
    this.#ui = ui;
    this.#transition = transition;
    this.#shown = +atOnce;
  }

  get name(): string {
    return this.screen.name;
  }

  get isTop(): boolean {
    return this.stack.top === this;
  }

  get moving(): boolean {
    return this.#shown !== +this.visible;
  }

  onBack = (): void => {
    if (this.stack.names.length > 1) this.close();
  };

  readonly subscribe = ((source: never, listener: never) =>
    this.#keep(this.frame.subscribe(source, listener))) as Frame['subscribe'];

  readonly on: Frame['on'] = (event, listener) => this.#keep(this.frame.on(event, listener));

  readonly spawn: Frame['spawn'] = (...additions) => {
    const entity = this.frame.spawn(...additions);
    this.onEnd(() => this.frame.isAlive(entity) && this.frame.despawn(entity));
    return entity;
  };

  eachFrame(run: () => void): () => void {
    return this.#keep(this.frame.eachFrame(() => this.active && run()));
  }

  show(node: UiNode, options: LayerOptions = {}): Layer {
    const layer = this.#ui.show(node, {
      ...options,
      onClose: () => {
        this.#layers.delete(layer);
        options.onClose?.();
      },
    });
    this.#layers.add(layer);
    if (this.signal.aborted) layer.close();
    else this.advance(0);
    return layer;
  }

  onEnd(run: () => void): void {
    this.#keep(run);
  }

  readonly close = (): void => this.stack.endFrom(this);

  /** Tells it what the screens above leave it. */
  place(visible: boolean, active: boolean): void {
    if (visible !== this.visible && !this.moving) this.#side = this.signal.aborted ? 1 : -1;
    this.visible = visible;
    this.active = active;
    this.advance(0);
  }

  advance(dt: number): void {
    const { seconds } = this.#transition;
    const step = seconds > 0 && !this.#ui.reducedMotion ? dt / seconds : 1;
    const shown = (this.#shown = Math.max(0, Math.min(1, this.#shown + (this.visible ? step : -step))));
    const side = this.#ui.direction === 'rtl' ? -this.#side : this.#side;
    for (const layer of this.#layers) {
      layer.inert = !this.active;
      layer.hidden = !this.visible && shown === 0;
      this.#transition.apply(layer, shown * shown * (3 - 2 * shown), side);
      if (layer.hidden && this.signal.aborted) layer.close();
    }
  }

  /** Every ending runs, the latest first, even if one throws. */
  end(): void {
    this.#lifetime.abort();
    this.place(false, false);
    const failures: unknown[] = [];
    for (const ending of [...this.#endings].toReversed()) {
      try {
        ending();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  /** Runs `stop` when the screen ends, or at once if it has. The result runs it sooner. */
  #keep(stop: () => void): () => void {
    const once = (): void => {
      if (this.#endings.delete(once)) stop();
    };
    this.#endings.add(once);
    if (this.signal.aborted) once();
    return once;
  }
}
