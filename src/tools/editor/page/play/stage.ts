import type { Log } from '../../../../core/log/index.ts';
import { Display, MountedGame } from '../../../../hosts/browser/index.ts';
import { RuleError } from '../../../../sim/schedule/index.ts';
import type { Frame } from '../../../../view/features/index.ts';
import type { Timeline } from '../../../authoring/index.ts';
import type { EditedProject } from '../api.ts';
import { TravellingGame } from './travelling-game.ts';

export interface StageOptions {
  readonly log: Log;
  /** A tick threw. The game stands at the one before, and can still be wound back. */
  onRuleError(error: RuleError): void;
  /** Anything else, which has stopped it. */
  onError(error: unknown): void;
}

/** One timeline on screen, with the game's own view. */
export class Stage extends MountedGame {
  declare readonly game: TravellingGame;
  readonly element: HTMLElement;
  /** Resolves when every bundle is there too, so that any tick can be run at once. */
  readonly loaded: Promise<unknown>;
  readonly #options: StageOptions;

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
    super(element, timeline.project as EditedProject, mounting, { Game: TravellingGame, Display });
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

  protected override stop(error: unknown): void {
    if (!(error instanceof RuleError)) return super.stop(error);
    const { game } = this;
    game.held = true;
    game.playback = game.timeline;
    game.seek(game.timeline.position);
    this.#options.onRuleError(error);
  }
}
