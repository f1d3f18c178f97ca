import { DEVELOPMENT } from '#mode';
import { fail } from '../../core/errors/index.ts';
import { Profiler } from '../../core/profiler/index.ts';
import type { Fields, Inits } from '../../core/schema/index.ts';
import { Game, GameHandle, type Project } from '../../runtime/game/index.ts';
import type { Command, Outcome } from '../../sim/input/index.ts';
import type { Rules } from '../../sim/simulation/index.ts';
import type { Backend } from '../../view/gpu/index.ts';
import type { RenderStats } from '../../view/render/index.ts';
import type { View } from '../../view/screens/index.ts';
import { Display } from './display.ts';
import type { MountOptions } from './options.ts';
import type { Picture } from './picture.ts';

/** A game in a page. */
export class MountedGame extends GameHandle {
  /** Resolves when the game is on screen, or was disposed of first. It rejects if loading fails. */
  readonly ready: Promise<void>;
  readonly canvas: HTMLCanvasElement;
  readonly #display: Display;
  readonly #onError: (error: unknown) => void;
  #request = 0;
  #stopped = false;

  constructor(element: Element, project: Project<Rules, View>, options: MountOptions) {
    const { seed = crypto.getRandomValues(new Uint32Array(1))[0], onError = reportError } = options;
    const profiler = DEVELOPMENT && options.profile ? new Profiler(() => performance.now()) : undefined;
    super(new Game(project, { ...options, seed, profiler }));
    this.game.paused = options.paused === true;
    if (options.record) this.record();
    // The default is a built-in, which refuses to be called as a method.
    this.#onError = (error) => onError(error);
    this.#display = new Display(element, options);
    this.canvas = this.#display.surface.canvas;
    this.ready = this.#display.open(this.game, project, this.#stop).then(() => {
      if (this.#stopped) return undefined;
      this.game.draw();
      if (!options.manual) this.#request = requestAnimationFrame(this.#frame);
      return undefined;
    });
    this.ready.catch(this.#stop);
  }

  /** Undefined until it is ready. */
  get backend(): Backend | undefined {
    return this.#display.device?.backend;
  }

  /** Of the last frame. */
  get stats(): RenderStats | undefined {
    return this.#display.presenter?.stats;
  }

  /** While paused, frames are drawn and no tick runs. Commands wait. */
  get paused(): boolean {
    return this.game.paused;
  }

  pause(): void {
    this.game.paused = true;
  }

  resume(): void {
    this.game.paused = false;
  }

  /** Ticks for each tick's worth of time: 0.5 is slow motion. */
  get speed(): number {
    return this.game.speed;
  }

  set speed(speed: number) {
    if (!(speed >= 0 && speed < Infinity))
      fail('option-invalid', `The speed is ${speed}.`, 'Give 0 or more.');
    this.game.speed = speed;
  }

  /** Resolves after the next tick. Bad arguments throw at once. */
  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args?: Inits<F>,
    player = 0,
  ): Promise<Outcome<Reason>> {
    let reply: (outcome: Outcome<Reason>) => void;
    const outcome = new Promise<Outcome<Reason>>((resolve) => (reply = resolve));
    this.game.send(command, args, player, reply!);
    return outcome;
  }

  /** Runs ticks now, paused or not, and draws a frame for each. */
  step(ticks = 1): void {
    this.#checkReady();
    this.game.stepAndDraw(ticks, () => this.#display.beginFrame());
  }

  /** The picture of the present state. */
  async capture(): Promise<Picture> {
    const { capture } = await import('./picture.ts');
    this.#checkReady();
    const { device } = this.#display;
    this.#display.beginFrame();
    this.game.draw();
    return capture(device!);
  }

  /** Removes the canvas and every listener, and frees the GPU's memory. It is safe at any time. */
  dispose(): void {
    this.#halt();
    this.game.dispose();
    this.#display.dispose();
  }

  readonly #frame = (time: number): void => {
    this.#request = requestAnimationFrame(this.#frame);
    try {
      this.#display.beginFrame();
      // A key that is struck while no tick listens must not go off on resuming.
      if (this.game.paused || this.playback) this.#display.controls!.dropQueued();
      this.game.frame(time);
    } catch (error) {
      this.#stop(error);
    }
  };

  /** The last picture stays, and so does the recording, which now shows the fault. */
  readonly #stop = (error: unknown): void => {
    if (this.#stopped) return;
    this.#halt();
    this.#onError(error);
  };

  #halt(): void {
    this.#stopped = true;
    this.game.stop();
    cancelAnimationFrame(this.#request);
  }

  #checkReady(): void {
    if (!this.#display.presenter)
      fail('game-not-ready', 'The game is not on screen.', 'Await `ready`, before `dispose`.');
  }
}
