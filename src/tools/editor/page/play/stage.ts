import type { Log } from '../../../../core/log/index.ts';
import { Display, MountedGame } from '../../../../hosts/browser/index.ts';
import {
  AmbientLight2,
  DirectionalLight2,
  Mesh,
  PointLight2,
  Text,
} from '../../../../sim/appearance/index.ts';
import { RuleError } from '../../../../sim/schedule/index.ts';
import type { Frame } from '../../../../view/features/index.ts';
import { lights2Feature } from '../../../../view/lights2/index.ts';
import { view3, withFeatures, type View } from '../../../../view/screens/index.ts';
import { textFeature } from '../../../../view/text/index.ts';
import type { Timeline } from '../../../authoring/index.ts';
import type { EditedProject } from '../api.ts';
import { BY_USE } from '../viewport/by-use.ts';
import { TravellingGame } from './travelling-game.ts';

const WATCH_MS = 100;
const LIGHTS2 = [AmbientLight2, DirectionalLight2, PointLight2];

export interface StageOptions {
  readonly log: Log;
  /** A tick threw. The game stands at the one before, and can still be wound back. */
  onRuleError(error: RuleError): void;
  /** Anything else, which has stopped it. */
  onError(error: unknown): void;
}

/** The cooker fits the view to what is saved, and a run may start with a first mesh, text or effect that isn't. */
function fittedProject({ project, simulation: { world } }: Timeline): EditedProject {
  const hasMeshes = world.count([Mesh]) > 0;
  const needed = [...BY_USE].filter(([, isUsed]) => isUsed(world)).map(([feature]) => feature);
  if (LIGHTS2.some((light) => world.count([light]) > 0)) needed.push(lights2Feature);
  if (world.count([Text]) > 0) needed.push(textFeature);
  async function view(): Promise<View | undefined> {
    const own = (await (project as EditedProject).view?.()) ?? (hasMeshes ? view3() : undefined);
    const missing = needed.filter((feature) => !own?.features?.includes(feature));
    return missing.length > 0 ? withFeatures(own, ...missing) : own;
  }
  return Object.create(project, { view: { value: view } }) as EditedProject;
}

/** One timeline on screen, with the game's own view. */
export class Stage extends MountedGame {
  declare readonly game: TravellingGame;
  readonly element: HTMLElement;
  /** Resolves when every bundle is there too, so that any tick can be run at once. */
  readonly loaded: Promise<unknown>;
  readonly #options: StageOptions;
  #isOver = false;

  constructor(timeline: Timeline, options: StageOptions) {
    const element = Object.assign(document.createElement('div'), { className: 'play-stage' });
    element.dataset.gameKeys = element.dataset.inEditor = '';
    const { log, onError } = options;
    const backend = new URLSearchParams(location.search).get('backend') as 'webgl2' | null;
    const mounting = {
      playback: timeline,
      log,
      onError,
      join: false as const,
      backend: backend ?? undefined,
    };
    super(element, fittedProject(timeline), mounting, { Game: TravellingGame, Display });
    this.element = element;
    this.#options = options;
    const bundles = [...timeline.simulation.content.bundles.keys()];
    this.loaded = Promise.all([this.ready, ...bundles.map((name) => this.assets.load(name).ready)]);
  }

  get frame(): Frame | undefined {
    return this.display.presenter?.world;
  }

  /** Does something that runs ticks, and takes a rule's exception as a frame would. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.stop(error);
    }
  }

  override dispose(): void {
    this.#isOver = true;
    super.dispose();
  }

  /** A popped-out game goes by its own window's frames. The main one's may stop, or outrun the GPU. */
  protected override readonly requestFrame = (frame: FrameRequestCallback): number => {
    const view = this.element.ownerDocument.defaultView;
    if (!view || view === window) return requestAnimationFrame(frame);
    const go = (time: number): void => {
      clearInterval(watch);
      view.cancelAnimationFrame(request);
      if (!this.#isOver) frame(time);
    };
    const lead = view.performance.timeOrigin - performance.timeOrigin;
    const request = view.requestAnimationFrame((time) => go(time + lead));
    // A window that closes gives no last frame.
    const watch = setInterval(() => {
      if (view.closed || this.element.ownerDocument.defaultView !== view) go(performance.now());
    }, WATCH_MS);
    // The canvas' size is observed in the main window's frames.
    return requestAnimationFrame(() => {});
  };

  protected override stop(error: unknown): void {
    this.#isOver ||= !(error instanceof RuleError);
    if (!(error instanceof RuleError)) return super.stop(error);
    const { game } = this;
    game.held = true;
    game.playback = game.timeline;
    game.seek(game.timeline.position);
    this.#options.onRuleError(error);
  }
}
