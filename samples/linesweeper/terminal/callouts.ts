import type { Region, Span, TerminalFrame } from 'tickwright/terminal';
import { Began, LevelledUp, Scored } from '../rules/state.ts';
import { FOAM, LAMP, MINT } from '../shared/palette.ts';

const SECONDS = 1.4;
const SWEEPS = ['', 'Single', 'Double', 'Triple', 'Full beam!'];
const SPINS = { none: '', mini: 'Mini T-spin', full: 'T-spin' };

/** What a sweep was worth, shown over the well for a moment. */
export class Callouts {
  readonly #frame: TerminalFrame;
  #lines: Span[] = [];
  #until = 0;

  constructor(frame: TerminalFrame) {
    this.#frame = frame;
    frame.subscribe(Began, () => (this.#until = 0));
    frame.subscribe(LevelledUp, ({ level }) => this.#add(`Level ${level}`, MINT));
    frame.subscribe(Scored, ({ rows, spin, combo, backToBack, cleanSweep, points }) => {
      const feat = cleanSweep ? 'Clean sweep!' : `${SPINS[spin]} ${SWEEPS[rows.length]}`.trim();
      this.#lines = [];
      if (backToBack) this.#add('Back to back', MINT);
      this.#add(feat, rows.length === 4 || spin !== 'none' ? LAMP : FOAM);
      if (combo > 0) this.#add(`Combo ×${combo}`, MINT);
      this.#add(`+${points.toLocaleString('en')}`, FOAM);
    });
  }

  draw(region: Region): void {
    if (this.#frame.time >= this.#until) this.#lines = [];
    this.#lines.forEach((line, y) => region.write(0, y, line, { align: 'center', bold: true }));
  }

  #add(text: string, color: string): void {
    this.#lines.push({ text, color });
    this.#until = this.#frame.time + SECONDS;
  }
}
