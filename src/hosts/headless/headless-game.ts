import { DEVELOPMENT } from '#mode';
import type { World } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { consoleSink, createLog, type Log } from '../../core/log/index.ts';
import { Profiler } from '../../core/profiler/index.ts';
import type { Fields, Inits } from '../../core/schema/index.ts';
import { Game, GameHandle, playbackOf, type Project } from '../../runtime/game/index.ts';
import { GameJobs } from '../../runtime/jobs/index.ts';
import {
  ScriptedActions,
  type Actions,
  type ActionSpec,
  type ActionValues,
  type Command,
  type Outcome,
} from '../../sim/input/index.ts';
import type { Replay } from '../../sim/replay/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';
import { checkPlayer, type Rules, type StartOptions } from '../../sim/simulation/index.ts';
import type { Size } from '../../view/cameras/index.ts';
import type { Assets, View } from '../../view/screens/index.ts';
import type { NullDisplay } from './null-display.ts';

/** How `startHeadless` starts a game, and whether it runs the view too. */
export interface HeadlessOptions<Setup extends Fields = Fields> extends StartOptions<Setup> {
  /** Plays this in place of scripted input. */
  readonly replay?: Replay;
  /** Runs the game's view too, drawing to the null back end: on a canvas of this size, or else 640×360. */
  readonly view?: boolean | Size;
  /** Keeps a `profiler`: a new one, or this one, such as a `TraceFile`. A shipping build has none. */
  readonly profile?: boolean | Profiler;
  /** Puts columns in shared memory. With workers, column jobs make it the default. */
  readonly shared?: boolean;
  /** Threads for the game's jobs, which `dispose` ends. The default is 0. */
  readonly workers?: number;
  /** Takes the engine's warnings, which by default go to the console. */
  readonly log?: Log;
}

/** A game that code plays, a tick at a time. */
export class HeadlessGame<Spec extends ActionSpec = ActionSpec> extends GameHandle {
  readonly #actions: Actions<Spec>;
  readonly #scripts = new Map<number, ScriptedActions<Spec>>();
  #display: NullDisplay | undefined;

  /** @internal */
  constructor(project: Project, options: HeadlessOptions) {
    const wanted = DEVELOPMENT && options.profile;
    const profiler = wanted === true ? new Profiler(() => performance.now()) : wanted || undefined;
    const playback = options.replay && playbackOf(project, options.replay, { profiler });
    const shared = !!options.workers && project.jobs?.loops;
    super(new Game(project, { shared, ...options, profiler, playback }));
    this.#actions = project.rules.actions as Actions<Spec>;
    this.game.actions = { sample: (players) => this.#sample(players) };
  }

  /** @internal */
  async load({
    view,
    workers = 0,
    log = createLog({ sink: consoleSink(console) }),
  }: HeadlessOptions): Promise<this> {
    // A page can run a headless game too, and has none of Node's threads.
    const threads =
      workers === 0 ? { count: 0, log } : (await import('../node/index.ts')).nodeThreads(workers, log);
    if (view || workers > 0) await (this.game.jobs = new GameJobs(this.game, threads)).started;
    if (!view) return this;
    const { openNullDisplay } = await import('./null-display.ts');
    this.#display = await openNullDisplay(this.game, this.game.project as Project<Rules, View>, view, log);
    this.game.view = this.#display.presenter;
    this.game.draw();
    return this;
  }

  /** The whole world, so that a test can set a scene. */
  override get world(): World & GameWorld {
    return this.game.simulation.world;
  }

  /** The null back end, whose `frame` holds the last draws; the devices to feed; and the view itself. */
  get display(): NullDisplay {
    return this.#display ?? fail('view-missing', 'The game has no view.', 'Start it with { view: true }.');
  }

  /** The view's asset library. It reads at once. */
  get assets(): Assets {
    return this.display.assets;
  }

  /** What a player holds and presses. */
  player(player: number): ScriptedActions<Spec> {
    let script = this.#scripts.get(checkPlayer(player));
    if (!script) this.#scripts.set(player, (script = new ScriptedActions(this.#actions)));
    return script;
  }

  step(ticks = 1): this {
    const display = this.#display;
    if (display) this.game.stepAndDraw(ticks, display.beginFrame);
    else this.game.step(ticks);
    return this;
  }

  /** As `step`, but it waits for the workers' results where `step` would compute them in place, and for the view's jobs. */
  async play(ticks = 1): Promise<this> {
    const { jobs } = this.game;
    if (!jobs || !Number.isSafeInteger(ticks) || ticks < 0) return this.step(ticks);
    for (let left = ticks; left > 0; left--) {
      for (let missing; (missing = jobs.missing());) await missing;
      this.step();
      await jobs.pending();
    }
    return this;
  }

  /** Runs one tick with the command in it. */
  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args?: Inits<F>,
    player = 0,
  ): Outcome<Reason> {
    let outcome: Outcome<Reason>;
    this.game.send(command, args, player, (reply) => (outcome = reply));
    this.step();
    return outcome!;
  }

  dispose(): void {
    this.game.dispose();
    this.#display?.presenter.dispose();
  }

  /** What a script leaves idle comes from the view's devices, if there are any. */
  #sample(players: readonly number[]): (ActionValues | undefined)[] {
    const values = this.#display?.sample(players) ?? [];
    const { idle } = this.#actions;
    for (const player of players) {
      const scripted = this.#scripts.get(player)?.sample();
      if (scripted) values[player] = overlaid(scripted, values[player] ?? idle, idle);
    }
    return values;
  }
}

/** `top`, with `under` showing wherever it is idle. */
export function overlaid(top: ActionValues, under: ActionValues, idle: ActionValues): ActionValues {
  return top.map((value, i) => (value === idle[i] ? under[i]! : value));
}

/** Starts a game with no screen. Nothing happens until it is stepped or played. */
export async function startHeadless<Spec extends ActionSpec, Setup extends Fields>(
  project: Project<Rules<Spec, Setup>>,
  options: HeadlessOptions<NoInfer<Setup>> = {},
): Promise<HeadlessGame<Spec>> {
  return new HeadlessGame<Spec>(project, options).load(options);
}
