import { signal, type ReadonlySignal } from '@preact/signals';
import { consoleSink, createLog, type Log, type LogLevel } from '../../../../core/log/index.ts';
import type { Trouble } from '../../../../runtime/reload/index.ts';

export const MESSAGES_KEPT = 2000;
const TOASTS_SHOWN = 3;
const TOAST_MS = { info: 3500, warn: 7000, error: 9000 };

export interface Message extends Trouble {
  readonly id: number;
  readonly level: LogLevel;
  /** How many times it came in a row. */
  readonly count: number;
  readonly time: number;
}

/** What the console holds, and the remarks that show for a moment. */
export class Messages {
  readonly log: Log;
  readonly #toasts = signal<readonly Message[]>([]);
  readonly #shown = signal<readonly Message[]>([]);
  /** A game may log thousands of lines in a frame, which are shown together. */
  #kept: Message[] = [];
  #isStale = false;
  #next = 1;

  constructor() {
    const write = (level: LogLevel) => (_: string, message: string) => void this.add(level, { message });
    const target = { debug: write('debug'), info: write('info'), warn: write('warn'), error: write('error') };
    this.log = createLog({ level: 'debug', sink: consoleSink(target) });
  }

  /** Oldest first. */
  get all(): ReadonlySignal<readonly Message[]> {
    return this.#shown;
  }

  get toasts(): ReadonlySignal<readonly Message[]> {
    return this.#toasts;
  }

  add(level: LogLevel, trouble: Trouble): Message {
    const last = this.#kept.at(-1);
    const isRepeat = last?.level === level && last.message === trouble.message;
    const message = isRepeat
      ? { ...this.#kept.pop()!, ...trouble, count: last.count + 1, time: Date.now() }
      : { ...trouble, id: this.#next++, level, count: 1, time: Date.now() };
    if (this.#kept.push(message) > MESSAGES_KEPT) this.#kept.shift();
    this.#show();
    return message;
  }

  /** Gives an error its place, which the server finds a moment later. */
  locate({ message, at, excerpt }: Trouble): void {
    this.#kept = this.#kept.map((one) =>
      one.message === message && !one.at ? { ...one, at, excerpt } : one,
    );
    this.#show();
  }

  notify(text: string, level: keyof typeof TOAST_MS = 'info'): void {
    const message = this.add(level, { message: text });
    const others = this.#toasts.peek().filter((toast) => toast.message !== text);
    this.#toasts.value = [...others, message].slice(-TOASTS_SHOWN);
    setTimeout(() => this.dismiss(message), TOAST_MS[level]);
  }

  dismiss(toast: Message): void {
    this.#toasts.value = this.#toasts.peek().filter((other) => other !== toast);
  }

  clear(): void {
    this.#kept = [];
    this.#show();
  }

  #show(): void {
    if (this.#isStale) return;
    this.#isStale = true;
    queueMicrotask(() => {
      this.#isStale = false;
      this.#shown.value = [...this.#kept];
    });
  }
}
