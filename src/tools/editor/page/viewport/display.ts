import { effect, signal, untracked, type ReadonlySignal, type Signal } from '@preact/signals';
import { messageOf } from '../../../../core/errors/index.ts';
import type { Vec3 } from '../../../../core/math/index.ts';
import { createDevice, SparePipelines, type MountOptions } from '../../../../hosts/browser/index.ts';
import { Emitter } from '../../../../sim/appearance/index.ts';
import { layoutScreen } from '../../../../view/cameras/index.ts';
import { drawColliders2, drawColliders3 } from '../../../../view/colliders/index.ts';
import type { Device } from '../../../../view/gpu/index.ts';
import type { Frame3 } from '../../../../view/screens/index.ts';
import type { EditedProject } from '../api.ts';
import { acceptDrops } from './drops.ts';
import { Input } from './input.ts';
import { Library } from './library.ts';
import { Overlay } from './overlay.ts';
import { SceneRenderer } from './renderer.ts';
import type { ViewportState } from './state.ts';

export interface DisplayParts {
  /** It has the size, the focus and the pointer. */
  readonly element: HTMLElement;
  readonly scene: HTMLCanvasElement;
  readonly overlay: HTMLCanvasElement;
  readonly visible: ReadonlySignal<boolean>;
}

/** In seconds. A longer frame is a pause, through which the camera mustn't fly on. */
const LONGEST_FRAME = 0.1;

/** A drawing that is done again only after a signal that it read has changed. */
class Watched {
  isStale = true;
  readonly #onStale: () => void;
  #stop: (() => void) | undefined;

  constructor(onStale: () => void) {
    this.#onStale = onStale;
  }

  run(draw: () => void): void {
    let hasRun = false;
    this.stop();
    this.isStale = false;
    this.#stop = effect(() => {
      if (hasRun) {
        this.isStale = true;
        return this.#onStale();
      }
      hasRun = true;
      draw();
    });
  }

  stop(): void {
    this.#stop?.();
  }
}

/** The viewport's canvases, and when they are drawn: only after a change, or while something moves by itself. */
export class Display {
  /** Why the scene can't be drawn. */
  readonly fault: Signal<string | undefined> = signal(undefined);
  readonly #state: ViewportState;
  readonly #parts: DisplayParts;
  readonly #overlay: Overlay;
  readonly #input: Input;
  readonly #landing: Signal<Vec3 | undefined>;
  readonly #lifetime = new AbortController();
  readonly #scene = new Watched(() => this.#request());
  readonly #marks = new Watched(() => this.#request());
  readonly #stopFollowing: () => void;
  /** The one that the panel is in, which changes when it is popped out. */
  #window: (Window & typeof globalThis) | undefined;
  #observer: ResizeObserver | undefined;
  #requested = 0;
  #library: Library | undefined;
  #spares: SparePipelines | undefined;
  /** Projects are taken up one at a time. */
  #loading: Promise<void> = Promise.resolve();
  #time = 0;
  /** Seconds for which selected emitters have played. */
  #played = 0;
  #colliderProblem: string | undefined;

  constructor(state: ViewportState, parts: DisplayParts) {
    const { signal: lifetime } = this.#lifetime;
    this.#state = state;
    this.#parts = parts;
    this.#overlay = new Overlay(state, parts.overlay.getContext('2d')!);
    this.#input = new Input(state, parts.element, this.#overlay, lifetime);
    this.#landing = acceptDrops(state, parts.element, lifetime);
    const stops = [
      effect(() => {
        const project = state.editor.project.value;
        if (project) this.#loading = this.#loading.then(() => this.#load(project)).catch(this.#fail);
      }),
      effect(() => void (parts.visible.value && this.#request())),
      effect(() => {
        void [state.editor.document.value, state.game.value];
        untracked(() => this.#input.cancel());
      }),
    ];
    this.#stopFollowing = () => stops.forEach((stop) => stop());
  }

  dispose(): void {
    const { renderer } = this.#state;
    this.#lifetime.abort();
    this.#stopFollowing();
    this.#scene.stop();
    this.#marks.stop();
    this.#observer?.disconnect();
    this.#window?.cancelAnimationFrame(this.#requested);
    renderer.peek()?.stop();
    renderer.value = undefined;
    void this.#loading.then(() => {
      this.#spares?.device.destroy();
      this.#library?.assets.dispose();
    });
  }

  async #load(project: EditedProject): Promise<void> {
    const state = this.#state;
    const { editor } = state;
    const { signal: lifetime } = this.#lifetime;
    if (lifetime.aborted || project !== editor.project.peek()) return;
    const library = (this.#library ??= new Library(project, (handle) => {
      state.renderer.peek()?.presenter?.noteAsset(handle);
      state.redraw();
    }));
    // The view's code may be broken while the rules aren't. The editor tells of that elsewhere.
    const [look, failures] = await Promise.all([
      project.view?.().catch(() => state.look.peek()),
      library.follow(project),
    ]);
    for (const failure of failures) editor.report(failure);
    if (look || Object.keys(state.look.peek()).length > 0) state.look.value = look ?? {};
    if (state.renderer.peek()) return this.#spares!.prune(() => false);

    const { element, scene: canvas } = this.#parts;
    const backend = new URLSearchParams(location.search).get('backend') ?? undefined;
    const device =
      this.#spares?.device ?? this.#adopt(await createDevice(canvas, backend as MountOptions['backend'], {}));
    const supplies = { device, assets: library.assets, log: editor.log, platform: { element, canvas } };
    const renderer = await SceneRenderer.load(supplies, project);
    if (!lifetime.aborted) state.renderer.value = renderer;
  }

  /** Pipelines outlast the renderer, which starts afresh for each world. */
  #adopt(device: Device): Device {
    this.#spares = new SparePipelines(device);
    device.lost
      .then(async () => {
        const next = await device.recover();
        if (this.#lifetime.signal.aborted) return next.destroy();
        this.#adopt(next);
        this.#state.renderer.peek()?.setDevice(next);
        return this.#state.redraw();
      })
      .catch(this.#fail);
    return device;
  }

  readonly #fail = (error: unknown): void => {
    if (this.fault.peek() !== messageOf(error)) this.#state.editor.report(error);
    this.fault.value = messageOf(error);
  };

  readonly #request = (): void => {
    const { element } = this.#parts;
    const view = element.ownerDocument.defaultView;
    if (!view || this.#lifetime.signal.aborted) return;
    if (view !== this.#window) {
      this.#window?.cancelAnimationFrame(this.#requested);
      this.#window = view;
      this.#requested = 0;
      this.#observer?.disconnect();
      this.#observer = new view.ResizeObserver(this.#request);
      this.#observer.observe(element);
      // The first is for a change of density alone, and the second for a window that closes with the panel in it.
      view.addEventListener('resize', this.#request, { signal: this.#lifetime.signal });
      view.addEventListener('pagehide', () => setTimeout(this.#request), { signal: this.#lifetime.signal });
      this.#scene.isStale = true;
    }
    this.#requested ||= view.requestAnimationFrame((time) => this.#frame(time));
  };

  #frame(time: number): void {
    const state = this.#state;
    const { navigation } = this.#input;
    const seconds = Math.min(Math.max(time - this.#time, 0) / 1000, LONGEST_FRAME);
    const game = state.game.peek();
    const isShown = this.#parts.visible.peek() && this.#fit();
    const emits = !game && isShown && this.#emits();
    this.#time = time;
    if (isShown) {
      if (navigation.isMoving) navigation.fly(seconds);
      if (emits) this.#played += seconds;
      const isStale = this.#scene.isStale || emits || game !== undefined;
      if (isStale) this.#scene.run(() => this.#drawScene());
      if (state.isUnseen && state.extents) state.frame([]);
      if (isStale || this.#marks.isStale) this.#marks.run(() => this.#drawMarks());
    }
    this.#requested = 0;
    if (isShown && (navigation.isMoving || emits || game || this.#scene.isStale || this.#marks.isStale))
      this.#request();
  }

  /** Gives the canvases the element's size in the display's pixels. Returns whether there is any room. */
  #fit(): boolean {
    const { element, scene, overlay } = this.#parts;
    const { screen, renderer } = this.#state;
    const css = element.getBoundingClientRect();
    if (css.width < 1 || css.height < 1) return false;
    const longest = renderer.peek()?.device.limits.textureSize ?? Infinity;
    const density = Math.min(this.#window!.devicePixelRatio, longest / Math.max(css.width, css.height));
    const size = {
      width: Math.round(css.width * density) || 1,
      height: Math.round(css.height * density) || 1,
    };
    const next = layoutScreen(undefined, css, size);
    const isSame = (['width', 'height', 'densityX', 'densityY'] as const).every(
      (part) => next[part] === screen.peek()[part],
    );
    if (isSame && scene.width === size.width && scene.height === size.height) return true;
    for (const canvas of [scene, overlay]) Object.assign(canvas, size);
    screen.value = next;
    return true;
  }

  #emits(): boolean {
    const world = this.#state.editable?.world;
    if (!world || world.count([Emitter]) === 0) return false;
    return world.all([Emitter]).some((entity) => this.#state.highlighted.value.has(entity));
  }

  #drawScene(): void {
    const state = this.#state;
    const { editor, settings } = state;
    const [renderer, game, project] = [state.renderer.value, state.game.value, editor.project.value];
    const [world, preview] = [editor.source.value?.world, editor.preview.value];
    const content = (game?.game ?? preview)?.simulation.content;
    void [state.staleness.value, editor.sourceRevision.value, editor.revision.value];
    if (!renderer || !project || (game && !game.free.value)) return;
    if (!world || !content) return renderer.stop();
    const scene = {
      world,
      content,
      project,
      look: state.look.value,
      // At tick 0 an emitter has only begun. At any other it is as if it had always played.
      tick: game?.game.tick ?? 1 + Math.floor(this.#played * project.tickRate),
      screen: state.screen.value,
      camera: state.dimensions.value === '2d' ? state.flat : state.solid,
      grid: settings.grid,
      headlamp: settings.headlamp,
      effects: settings.effects,
      traces: state.traces.value,
      outlined: state.outlined.value,
      update: (frame: Frame3) => this.#drawColliders(frame),
    };
    untracked(() => {
      try {
        renderer.draw(scene);
        this.fault.value = undefined;
        state.traced.value = renderer.traced;
        void renderer.pending?.then(() => state.redraw());
      } catch (error) {
        renderer.stop();
        this.#fail(error);
      }
    });
  }

  #drawColliders(frame: Frame3): void {
    const { settings, outlined, dimensions, editor, game } = this.#state;
    const chosen = outlined.value;
    if (!settings.colliders && chosen.size === 0) return;
    const where = settings.colliders ? undefined : chosen.has.bind(chosen);
    try {
      (dimensions.value === '2d' ? drawColliders2 : drawColliders3)(frame, {
        where,
        contacts: game.value !== undefined,
      });
    } catch (error) {
      // A collider that is half entered is no reason to show nothing.
      if (messageOf(error) !== this.#colliderProblem)
        editor.log.warn(`A collider can't be outlined. ${messageOf(error)}`);
      this.#colliderProblem = messageOf(error);
    }
  }

  #drawMarks(): void {
    const { hover, box } = this.#input;
    this.#overlay.draw({ hover, box: box.value, landing: this.#landing.value });
  }
}
