import type { GameFrame } from 'tickwright/view';
import { clockText, Said } from '../rules/story/index.ts';
import type { Tone } from './shape.ts';

const KEPT_LINES = 200;
const NOTICE_SECONDS = 3;

export interface Line {
  readonly time: string;
  readonly text: string;
  readonly tone: Tone;
}

/** The message log, which is drained once a frame, and the passing notice of a refusal. The rules keep neither. */
export class Journal {
  /** The latest first. */
  lines: readonly Line[] = [];
  readonly #frame: GameFrame;
  #notice = { text: '', until: 0 };

  constructor(frame: GameFrame) {
    this.#frame = frame;
    frame.subscribe(Said, ({ minute, text, tone }) => {
      this.lines = [{ time: clockText(minute), text, tone }, ...this.lines.slice(0, KEPT_LINES - 1)];
    });
  }

  get notice(): string {
    return this.#frame.time < this.#notice.until ? this.#notice.text : '';
  }

  notify(text: string): void {
    this.#notice = { text, until: this.#frame.time + NOTICE_SECONDS };
  }

  clear(): void {
    this.lines = [];
    this.notify('');
  }
}
