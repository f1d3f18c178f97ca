import { batch, signal } from '@preact/signals';
import { Profiler } from '../../../../core/profiler/index.ts';
import { Content } from '../../../../sim/simulation/index.ts';
import { FieldHistory, projectWith, Timeline, Trails, WorldSource } from '../../../authoring/index.ts';
import type { EditedProject, Editor } from '../api.ts';
import { recall } from '../shell/remembered.ts';
import type { Play, PlayOptions, PlottedField } from './api.ts';
import { isAlike, type Comparison } from './rerun.ts';
import { inSlices, within } from './slices.ts';
import { Stage } from './stage.ts';

/** While the game runs, panels follow it this often, and plots get so long in each frame. */
const REFRESH_MS = 100;
const [PLOTTING_MS, PAUSED_PLOTTING_MS] = [4, 30];
/** The playhead has come to rest once it has stood for so long, and been drawn so often. */
const [REST_MS, REST_FRAMES] = [200, 4];
const DEFAULT_BUDGET = 256;

export interface Plot {
  readonly label: string;
  readonly history: FieldHistory;
}

/** Runs the game in the editor. The documents are never touched, so stopping leaves them as they were. */
export class Player implements Play {
  readonly state = signal<Play['state']['value']>('stopped');
  readonly source = signal<WorldSource | undefined>(undefined);
  readonly game = signal<Stage | undefined>(undefined);
  readonly free = signal(false);
  readonly speed = signal(1);
  readonly plots = signal<readonly Plot[]>([]);
  readonly comparison = signal<Comparison | undefined>(undefined);
  /** What it is busy with. */
  readonly busy = signal<string | undefined>(undefined);
  /** Rises when the timeline has moved. */
  readonly revision = signal(0);
  /** For the snapshots of runs that start from now on, in megabytes. */
  budget: number = Number(recall('timeline.budget')) || DEFAULT_BUDGET;
  readonly #editor: Editor;
  #scene: string | undefined;
  /** Ends with the stage, or with the attempt to put one up. */
  #turn = new AbortController();
  /** Where a seek is still on its way to. */
  #target: number | undefined;
  /** Set while particles are only roughly right, since a seek left out the ticks that lead up to its target. */
  #rough: { readonly since: number; frames: number } | undefined;
  #shown = { position: -1, time: 0 };

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  get timeline(): Timeline | undefined {
    return this.game.value?.game.timeline;
  }

  async start({ scene, replay }: PlayOptions = {}): Promise<void> {
    this.stop();
    this.#scene = scene;
    const project = this.#draft();
    if (!project) return this.#editor.notify("The game's code must load before it can be played.", 'warn');
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    await this.#busyWith('Starting…', async (signal) => {
      await this.#show(new Timeline(project, { ...this.#settingsFor(project), seed, replay }), signal);
      if (!signal.aborted && !replay) this.resume();
    });
  }

  stop(): void {
    this.#turn.abort();
    this.game.value?.dispose();
    batch(() => {
      this.#editor.viewport.game.value = undefined;
      this.game.value = this.source.value = this.comparison.value = this.busy.value = undefined;
      this.state.value = 'stopped';
      this.free.value = false;
      this.plots.value = [];
    });
  }

  pause(): void {
    this.#enter('paused');
  }

  resume(): void {
    if (!this.#enter('playing')) return;
    this.comparison.value = undefined;
    if (!this.free.value) this.game.value!.canvas.focus();
  }

  replay(): void {
    if (this.timeline?.done) this.seek(0);
    this.#enter('replaying');
  }

  step(): void {
    if (!this.#enter(this.timeline?.done ? 'playing' : 'replaying')) return;
    const stage = this.game.value!;
    stage.attempt(() => stage.game.step());
    this.pause();
  }

  seek(position: number): void {
    batch(() => {
      if (!this.#enter('paused')) return;
      this.#target = Math.max(0, Math.min(Math.round(position), this.timeline!.length));
      this.#approach(this.game.value!);
      this.#refresh();
    });
  }

  /** Makes particles exact after a seek. That takes seconds of ticks, so it waits for the playhead to rest or play on. */
  catchUp(): void {
    const stage = this.game.peek();
    if (!stage || !this.#rough) return;
    this.#rough = undefined;
    const { game } = stage;
    const { position } = game.timeline;
    stage.attempt(() => {
      game.timeline.seek(Math.max(position - (game.view?.runUp ?? 0), 0));
      game.seek(position);
    });
  }

  plot({ entity: path, component, field }: PlottedField): void {
    const { timeline } = this;
    const source = this.source.value;
    const entity = path === null ? null : source?.entityOf(path);
    if (!timeline || entity === undefined || (path !== null && entity === null))
      return this.#editor.notify('Play the game to plot its fields.');
    const owner = path === null ? '' : `${source!.describe(path)!.label} · `;
    const label = owner + [component, ...field].join('.');
    const history = new FieldHistory(timeline, { entity, component, path: field });
    this.plots.value = [...this.plots.value.filter((plot) => plot.label !== label), { label, history }];
    this.#editor.showPanel('timeline');
  }

  /** Runs the same input again, up to the same tick, if the code or the content has changed. */
  async followEdits(): Promise<void> {
    const old = this.timeline;
    const project = old && this.#draft();
    if (!project || this.busy.value || isAlike(old.project, project)) return;
    const wasPlaying = this.state.value === 'playing';
    const { position } = old;
    this.pause();
    await this.#busyWith('Running the same input again…', async (signal) => {
      const timeline = old.under(project, this.#settingsFor(project));
      const [before, after] = [new Trails(old), new Trails(timeline)];
      await inSlices((mayGoOn) => before.advance(mayGoOn), signal);
      await this.#show(timeline, signal);
      await inSlices((mayGoOn) => after.advance(mayGoOn), signal);
      if (signal.aborted) return;
      const differing = after.differingFrom(before);
      this.comparison.value = { before, after, differing };
      this.#target = position;
      await inSlices(() => this.#approach(this.game.value!), signal);
      if (wasPlaying && differing.length === 0 && timeline.position === position) this.resume();
    });
    // Another edit may have come meanwhile. One that can't even start has been reported.
    if (this.timeline !== old) await this.followEdits();
  }

  #draft(): EditedProject | undefined {
    const project = this.#editor.project.peek();
    return project && projectWith(project, this.#editor.workspace, this.#scene);
  }

  #settingsFor(project: EditedProject): { content: Content; profiler: Profiler; budget: number } {
    const profiler = new Profiler(() => performance.now());
    return { content: new Content(project), profiler, budget: this.budget * 2 ** 20 };
  }

  async #busyWith(what: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = (this.#turn = new AbortController());
    this.busy.value = what;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.#editor.report(error);
    }
    if (!signal.aborted) this.busy.value = undefined;
  }

  /** Puts a timeline on screen, paused, in place of any other. */
  async #show(timeline: Timeline, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const editor = this.#editor;
    const report = (error: unknown): void => {
      this.pause();
      editor.report(error);
    };
    this.game.value?.dispose();
    const stage = new Stage(timeline, { log: editor.log, onRuleError: report, onError: report });
    stage.game.afterFrame = () => this.#afterFrame(stage);
    this.#target = this.#rough = undefined;
    batch(() => {
      const { element, game } = stage;
      this.game.value = stage;
      this.source.value = new WorldSource(() => timeline.simulation.world);
      this.state.value = 'paused';
      this.plots.value = this.plots.value.map(({ label, history }) => ({
        label,
        history: new FieldHistory(timeline, history.field),
      }));
      editor.viewport.game.value = { element, free: this.free, game, frame: () => stage.frame };
    });
    editor.showPanel('viewport');
    // The stage reports what fails to load.
    await stage.loaded.catch(() => undefined);
  }

  #enter(state: 'playing' | 'replaying' | 'paused'): boolean {
    const game = this.game.value?.game;
    if (!game) return false;
    if (state !== 'paused') this.catchUp();
    game.playback = state === 'playing' ? undefined : game.timeline;
    game.held = state === 'paused';
    this.#target = undefined;
    this.state.value = state;
    this.#refresh();
    return true;
  }

  /** Goes some of the way to the target, where the ticks before it have never been run. Gives whether it is there. */
  #approach(stage: Stage): boolean {
    const { timeline } = stage.game;
    const target = this.#target;
    if (target === undefined) return true;
    stage.attempt(() => {
      if (target > timeline.events.reached) timeline.seek(target, within(REFRESH_MS));
      if (target > timeline.events.reached) return;
      stage.game.seek(target, 0);
      if (stage.game.view?.runUp) this.#rough = { since: performance.now(), frames: 0 };
      this.#target = undefined;
    });
    return this.#target === undefined;
  }

  #afterFrame(stage: Stage): void {
    const { game } = stage;
    game.speed = this.speed.peek();
    const rough = this.#approach(stage) && this.#rough;
    if (rough && ++rough.frames >= REST_FRAMES && performance.now() - rough.since >= REST_MS) this.catchUp();
    if (this.state.peek() === 'replaying' && game.timeline.done) this.pause();
    const mayGoOn = within(game.held ? PAUSED_PLOTTING_MS : PLOTTING_MS);
    let isStale = game.timeline.position !== this.#shown.position;
    for (const { history } of this.plots.peek()) {
      const { reached } = history;
      history.advance(mayGoOn);
      isStale ||= history.reached !== reached;
    }
    if (isStale && performance.now() - this.#shown.time >= REFRESH_MS) this.#refresh();
    else if (isStale) this.#shown.position = -1;
  }

  #refresh(): void {
    this.#shown = { position: this.timeline!.position, time: performance.now() };
    batch(() => {
      this.revision.value++;
      this.source.peek()?.refresh();
    });
  }
}
