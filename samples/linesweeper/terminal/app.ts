import { openSaves, openSettings, type Saves, type Settings } from 'tickwright/saves';
import { List, TextField, type TerminalFrame } from 'tickwright/terminal';
import { Play, Watch } from '../rules/round.ts';
import { Began, Ended, isUnderWay, Round, Score } from '../rules/state.ts';
import { placed, SCORE_FIELDS, signed } from '../shared/scores.ts';
import { Callouts } from './callouts.ts';

export type Page = 'title' | 'scores' | 'play' | 'pause' | 'signing' | 'results';

/** All that the terminal view remembers between frames. */
export class App {
  readonly frame: TerminalFrame;
  readonly callouts: Callouts;
  readonly menu = new List();
  readonly name = new TextField();
  page: Page = 'title';
  /** Where the round that has just ended stands among the high scores, from 0. */
  rank: number | undefined;
  /** The frame's time when it ended. */
  endedAt = Infinity;
  readonly #settings: Settings<typeof SCORE_FIELDS>;
  readonly #saves: Saves;
  #unloaded = false;

  static async open(frame: TerminalFrame): Promise<App> {
    const saves = await openSaves(frame.host);
    const app = new App(frame, await openSettings(frame.host, SCORE_FIELDS), saves);
    if (!frame.resumed && (await saves.list()).length > 0)
      await saves.recover('auto').catch(() => (app.#unloaded = true));
    const autosave = saves.autosave({ seconds: 5 });
    frame.signal.addEventListener('abort', () => autosave.stop());
    app.show(frame.resumed && (app.canContinue || frame.tick === 0) ? 'play' : 'title');
    return app;
  }

  constructor(frame: TerminalFrame, settings: Settings<typeof SCORE_FIELDS>, saves: Saves) {
    this.frame = frame;
    this.callouts = new Callouts(frame);
    this.#settings = settings;
    this.#saves = saves;
    frame.subscribe(Began, () => this.show('play'));
    frame.subscribe(Ended, () => this.#enterScore());
  }

  get values(): Settings<typeof SCORE_FIELDS>['values'] {
    return this.#settings.values;
  }

  get canContinue(): boolean {
    return isUnderWay(this.frame.game.get(Round));
  }

  /** What the player should be told. */
  get trouble(): string {
    if (this.#saves.status.problem || this.#settings.status.problem) return 'Nothing can be stored here.';
    return this.#unloaded ? 'Your last game couldn’t be loaded.' : '';
  }

  /** Time runs only while the well shows. */
  show(page: Page): void {
    this.page = page;
    this.menu.selected = 0;
    this.endedAt = Infinity;
    this.frame.paused = page !== 'play';
  }

  /** The well shows once the rules say that the round has begun. */
  play(): void {
    this.frame.send(Play, { level: this.values.firstLevel });
    this.frame.paused = false;
  }

  watch(): void {
    this.frame.send(Watch);
    this.frame.paused = false;
  }

  sign(): void {
    const name = this.name.value.trim();
    this.set({ name, scores: signed(this.values.scores, this.rank, name) });
  }

  /** In force at once. A write that fails shows in `trouble`. */
  set(changes: Parameters<Settings<typeof SCORE_FIELDS>['set']>[0]): void {
    this.#settings.set(changes).catch(() => {});
  }

  #enterScore(): void {
    const { game, time } = this.frame;
    const { points, lines } = game.get(Score);
    const { scores, name } = this.values;
    const place = game.get(Round).watching ? undefined : placed(scores, { name, points, lines });
    if (place) this.set({ scores: place.scores });
    this.rank = place?.rank;
    this.name.value = name;
    this.endedAt = time;
  }
}
