import type { Cell } from 'tickwright';
import { openSaves, type Saves } from 'tickwright/saves';
import type { Region, TerminalFrame } from 'tickwright/terminal';
import {
  Journal,
  mapOf,
  PANELS,
  summaryOf,
  toolsOf,
  type Action,
  type Panel,
  type Summary,
  type Tool,
} from '../panels/index.ts';

/** Draws itself over the game, which waits until it has closed. */
export type Dialog = (screen: Region) => void;

/** What the view remembers between frames. None of it is simulated or saved. */
export class App {
  readonly frame: TerminalFrame;
  readonly saves: Saves<Summary>;
  readonly journal: Journal;
  /** Only the last shows. */
  readonly dialogs: Dialog[] = [];
  focus: 'map' | 'panel' = 'panel';
  panel: Panel = PANELS[0]!;
  /** The key of the selected row, by panel. */
  readonly selections = new Map<Panel, string>();
  cursor: Cell;
  toolKey: string | undefined;
  /** False at the title, so that a game nobody has begun never takes the autosave's place. */
  playing = false;
  endingShown = false;

  static async open(frame: TerminalFrame): Promise<App> {
    return new App(frame, await openSaves(frame.host, { summary: summaryOf }));
  }

  private constructor(frame: TerminalFrame, saves: Saves<Summary>) {
    this.frame = frame;
    this.saves = saves;
    this.journal = new Journal(frame);
    this.cursor = mapOf(frame.game).home;
    saves.autosave({ when: () => this.playing });
    saves.onStatus(({ problem }) => problem && this.journal.notify(problem.problem));
  }

  get tool(): Tool | undefined {
    return this.toolKey === undefined
      ? undefined
      : toolsOf(this.frame.game).find(({ key }) => key === this.toolKey);
  }

  /** Sends a command, and shows the rules' reason if they refuse it. */
  order({ command, args }: Action): void {
    this.frame.send(command, args, {
      reply: (outcome) => this.journal.notify(outcome.ok ? '' : outcome.message),
    });
  }

  show(dialog: Dialog): void {
    this.journal.notify('');
    this.dialogs.push(dialog);
  }

  close(): void {
    this.dialogs.pop();
  }

  /** Closes every dialog, and plays the world that is there now. */
  play(): void {
    this.dialogs.length = 0;
    this.cursor = mapOf(this.frame.game).home;
    this.toolKey = undefined;
    this.playing = true;
    this.frame.speed = 1;
    this.endingShown = false;
  }

  /** The first game is the one that the host began, so `--seed` counts. */
  playAnew(): void {
    this.attempt(async () => {
      if (this.frame.tick > 0) {
        this.frame.host.startOver({ seed: Date.now() });
        this.journal.clear();
      }
      this.play();
    });
  }

  /** Storage and files can fail, and a replay can't be replaced. None of that may end the program. */
  attempt(work: () => Promise<unknown>): void {
    work().catch((error: Error & { problem?: string }) =>
      this.journal.notify(error.problem ?? error.message),
    );
  }

  load(slot: string): void {
    this.attempt(async () => {
      await this.saves.recover(slot);
      this.journal.clear();
      this.play();
    });
  }
}
