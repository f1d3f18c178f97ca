import { copy, type Snapshot } from '../../../core/ecs/index.ts';
import { messageOf, TickwrightError } from '../../../core/errors/index.ts';
import { LiveGame, type Project } from '../../../runtime/game/index.ts';
import { worldByName } from '../../../runtime/reload/index.ts';
import type { Replay } from '../../../sim/replay/index.ts';
import type { Adjustment } from '../../../sim/save/index.ts';
import { loadedScenes } from '../../../sim/scene/index.ts';
import { RuleError, type GameWorld } from '../../../sim/schedule/index.ts';
import type { Rules } from '../../../sim/simulation/index.ts';
import type { View } from '../../../view/screens/index.ts';
import { Lease, release } from '../lease.ts';
import { MountedGame } from '../mounted-game.ts';
import type { MountOptions } from '../options.ts';
import { LiveDisplay } from './live-display.ts';

/** An edit is on trial for this many ticks, and taken back if anything throws in them. */
const TRIAL_TICKS = 120;
const MISUSES = ['option-invalid', 'game-not-ready', 'simulation-stopped', 'online-unsupported'];

/** A project as one edit left it. */
export interface Version {
  readonly project: Project<Rules, View>;
  readonly view: View | undefined;
}

interface Fallback extends Version {
  /** The state at the edit. An edit that can't affect play needs none. */
  readonly snapshot: Snapshot | undefined;
}

export interface GameListener {
  /** `keptTo` is the project that it has gone back to. Without one, it has stopped. */
  failed(error: unknown, keptTo: Project<Rules, View> | undefined): void;
  leaving(game: ReloadingGame): void;
}

/** A mounted game that takes edits, and goes back to the last good code when one proves broken. */
export class ReloadingGame extends MountedGame {
  declare protected readonly game: LiveGame;
  declare protected readonly display: LiveDisplay;
  readonly #options: MountOptions;
  readonly #listener: GameListener;
  readonly #world = worldByName(() => this.game.simulation.world);
  #bundleLoans = new Lease();
  /** The latest last. */
  #fallbacks: Fallback[] = [];
  #editedAt: number | undefined;
  #broken = false;
  #disposed = false;

  constructor(
    element: Element,
    project: Project<Rules, View>,
    options: MountOptions,
    listener: GameListener,
  ) {
    super(element, project, options, { Game: LiveGame, Display: LiveDisplay });
    this.#options = options;
    this.#listener = listener;
    this.#followBundles();
  }

  override get world(): GameWorld {
    return this.#world;
  }

  /** Whether an exception has stopped it, until an edit mends that. */
  get broken(): boolean {
    return this.#broken;
  }

  override subscribe(source: unknown, listener: unknown): () => void {
    const select = typeof source === 'function' && this.#tolerant(source as (world: GameWorld) => unknown);
    return super.subscribe((select || source) as () => unknown, listener as () => void);
  }

  override step(ticks?: number): Promise<void> {
    try {
      return super.step(ticks);
    } catch (error) {
      const isMisuse =
        error instanceof TickwrightError && !(error instanceof RuleError) && MISUSES.includes(error.code);
      if (!isMisuse) this.#recover(error);
      throw error;
    }
  }

  override dispose(): void {
    if (!this.#disposed) this.#listener.leaving(this);
    this.#disposed = true;
    this.#fallbacks = [];
    super.dispose();
  }

  /** The run so far, whether or not anyone asked for a recording. */
  runSoFar(): Replay {
    return this.game.replay();
  }

  /** Whether a scene, or a level of a map, of this name is loaded. */
  hasSpawned(name: string): boolean {
    return loadedScenes(this.#world).some((scene) => ('map' in scene ? scene.map : scene).name === name);
  }

  /** A game in a room can take an edit in place only if that leaves play as it is. */
  mustRejoinFor(project: Project): boolean {
    return !!this.online && (this.#broken || this.#playsDifferently(project));
  }

  /** Resolves with what had to be reset or dropped, or with undefined if the edit was not taken. */
  async take(version: Version, restart = false): Promise<readonly Adjustment[] | undefined> {
    const { project } = version;
    await this.ready;
    if (this.#disposed) return [];
    try {
      await this.display.prepare(project, version.view);
    } catch (error) {
      this.#listener.failed(error, this.#broken ? undefined : this.#version.project);
      return undefined;
    }
    if (this.#disposed) return [];
    this.#keepFallback(restart || this.#playsDifferently(project));
    try {
      const adjustments = this.#switchTo(version, () =>
        restart ? void this.game.restart(project) : this.game.adopt(project),
      );
      this.#editedAt = this.tick;
      return adjustments;
    } catch (error) {
      this.stop(error);
      return undefined;
    }
  }

  protected override stop(error: unknown): void {
    if (!this.#disposed && !this.#recover(error)) super.stop(error);
  }

  get #version(): Version {
    return { project: this.game.project as Project<Rules, View>, view: this.display.view };
  }

  #playsDifferently({ rules, fingerprint }: Project): boolean {
    return rules !== this.project.rules || fingerprint !== this.project.fingerprint;
  }

  #keepFallback(affectsPlay: boolean): void {
    // Code that has run no tick, as in a paused game, is not yet known to be good.
    const proven = this.tick === this.#editedAt ? this.#fallbacks.slice(0, 1) : [];
    const snapshot = affectsPlay && !this.#broken ? this.snapshot() : undefined;
    this.#fallbacks = this.#broken ? [] : [...proven, { ...this.#version, snapshot }];
    this.#editedAt = this.tick;
  }

  #switchTo(
    { view }: Version,
    change: () => readonly Adjustment[] | undefined,
    restartsView = this.#broken,
  ): readonly Adjustment[] {
    const { game, display } = this;
    const { simulation } = game;
    const adjustments = change() ?? [];
    display.followContent();
    this.#followBundles();
    if (restartsView || simulation !== game.simulation || view !== display.view)
      display.restartView(game, view);
    game.resume();
    if (this.#broken) {
      game.skipGap();
      this.run(this.#options);
    }
    this.#broken = false;
    return adjustments;
  }

  /** Goes back to the last good code if an edit is on trial. Returns whether the game goes on. */
  #recover(error: unknown): boolean {
    const onTrial = Math.abs(this.tick - (this.#editedAt ?? Infinity)) <= TRIAL_TICKS;
    const fallback = onTrial ? this.#fallbacks.pop() : undefined;
    if (fallback) {
      const { project, snapshot } = fallback;
      try {
        this.#switchTo(fallback, () => this.game.adopt(project, snapshot), true);
      } catch {
        return this.#recover(error);
      }
      this.#editedAt = this.tick;
    }
    this.#broken = !fallback;
    this.#listener.failed(error, fallback?.project);
    return !this.#broken;
  }

  #followBundles(): void {
    const earlier = this.#bundleLoans;
    this.#bundleLoans = new Lease();
    this.bundles = this.game.mayStep = undefined;
    try {
      if (this.game.simulation.content.bundles.size === 0) return;
      this.keepBundles(this.#bundleLoans.lend(this.display.assets, { load: release }));
      // Asking takes hold of the bundles before the earlier holds are let go.
      void this.loading;
    } finally {
      earlier.end();
    }
  }

  /** The page's code is not reloaded, so an edit may leave a selector with nothing to read. That is no fault of the edit. */
  #tolerant(select: (world: GameWorld) => unknown): () => unknown {
    let last: unknown;
    let warned = false;
    return () => {
      try {
        return (last = copy(select(this.#world)));
      } catch (error) {
        if (this.#editedAt === undefined) throw error;
        if (!warned)
          console.warn(`[tickwright] A selector of the page has failed since an edit: ${messageOf(error)}`);
        warned = true;
        return last;
      }
    };
  }
}
