import { createWriteStream, writeSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { fail } from '../../core/errors/index.ts';
import type { Size } from '../../view/cameras/index.ts';

/** Clicks, drags, motion, their SGR form, focus and bracketed paste. */
const REPORTS = [1000, 1002, 1003, 1006, 1004, 2004];
/** The kitty keyboard protocol with all its flags. Its stack belongs to the screen, so it is popped before leaving that. */
const [PUSH_KEYS, ASK_KEYS, POP_KEYS] = ['\x1b[>31u', '\x1b[?u', '\x1b[<u'];
const setReports = (final: 'h' | 'l'): string => REPORTS.map((mode) => `\x1b[?${mode}${final}`).join('');

const ENTER = `\x1b[?1049h\x1b[?25l\x1b[?7l${setReports('h')}${PUSH_KEYS}${ASK_KEYS}`;
/** It starts by cancelling any sequence that was cut short, and ending any synchronised update. */
const LEAVE = `\x18\x1b[?2026l${POP_KEYS}${setReports('l')}\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l`;

/** How long reports that were already on their way are swallowed, so that the shell doesn't get them. */
const DRAIN_MS = 50;
/** A terminal that takes no output for this long is left without waiting for it. */
const STUCK_MS = 2000;
/** For a line that reports no size, as a serial one doesn't. */
const USUAL_SIZE: Size = { width: 80, height: 24 };
const MAX_SIDE = 1000;

export interface TtyListener {
  onInput(text: string): void;
  onHangUp(): void;
}

/** Fails unless this process has a terminal that can show a game. */
export function requireTerminal(): void {
  const piped = (['stdin', 'stdout'] as const).find((name) => !process[name].isTTY);
  if (piped)
    fail(
      'terminal-missing',
      `Standard ${piped === 'stdin' ? 'input' : 'output'} is not a terminal.`,
      'Run it in one, with no pipe or redirection. Give ssh -t, and docker -it.',
    );
  if (process.env.TERM === 'dumb')
    fail(
      'terminal-missing',
      'TERM is "dumb", so the terminal cannot move its cursor.',
      'Run it in a terminal emulator, or set TERM to what this one is.',
    );
}

/** This process's terminal. Between `enter` and `leave`, any exit of the process restores it. */
export class Tty {
  readonly #listener: TtyListener;
  /** Outside Windows, `process.stdout` would stop the game for as long as a slow terminal takes. */
  readonly #output: Pick<Writable, 'write'>;
  #written: Promise<unknown> = Promise.resolve();
  #writes = 0;
  #entered = false;

  constructor(listener: TtyListener) {
    this.#listener = listener;
    const hangUp = (): void => listener.onHangUp();
    const output =
      process.platform === 'win32' ? process.stdout : createWriteStream('', { fd: 1, autoClose: false });
    this.#output = { write: output.write.bind(output) };
    (output as Writable).on('error', hangUp);
    process.stdin.setEncoding('utf8').on('end', hangUp).on('error', hangUp);
  }

  get size(): Size {
    const { columns, rows } = process.stdout;
    return columns > 0 && rows > 0
      ? { width: Math.min(columns, MAX_SIDE), height: Math.min(rows, MAX_SIDE) }
      : USUAL_SIZE;
  }

  get entered(): boolean {
    return this.#entered;
  }

  /** True once the terminal has taken all that was written. A frame that finds it false is not sent. */
  get ready(): boolean {
    return this.#entered && this.#writes === 0;
  }

  enter(): void {
    if (this.#entered) return;
    this.#entered = true;
    process.on('exit', this.#leaveAtOnce);
    // A shell may have changed the mode while the process was stopped, and Node skips what it thinks is no change.
    process.stdin.setRawMode(false).setRawMode(true).on('data', this.#hear).resume();
    this.write(ENTER);
  }

  write(text: string): void {
    this.#writes++;
    this.#written = new Promise((resolve) => this.#output.write(text, resolve)).then(() => this.#writes--);
  }

  async leave(): Promise<void> {
    if (!this.#entered) return;
    this.#entered = false;
    this.write(LEAVE);
    await Promise.race([this.#written, sleep(STUCK_MS, undefined, { ref: false })]);
    process.off('exit', this.#leaveAtOnce);
    await sleep(DRAIN_MS);
    process.stdin.off('data', this.#hear).setRawMode(false).pause();
  }

  readonly #hear = (text: string): void => {
    if (this.#entered) this.#listener.onInput(text);
  };

  /** Node itself puts back the line's settings as it exits. */
  readonly #leaveAtOnce = (): void => {
    try {
      writeSync(1, LEAVE);
    } catch {
      // The terminal has gone, and with it all that there was to restore.
    }
  };
}
