import { DEVELOPMENT } from '#mode';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { Frame, Hooks } from '../../features/index.ts';
import type { Ui } from '../../ui/index.ts';
import { audioOf } from './audio-of.ts';
import { Entry } from './entry.ts';
import type { OpenScreen, Screen, Screens } from './screen.ts';
import { TRANSITIONS, type Transition, type TransitionChoice } from './transitions.ts';

/** A deeper stack comes of pushing in every frame. */
const MAX_DEPTH = 64;

function pauses({ screen }: Entry): boolean {
  return screen.pauses ?? screen.overlay ?? false;
}

export class Stack implements Screens, Hooks {
  transition: TransitionChoice = 'fade';
  readonly #frame: Frame;
  readonly #ui: Ui;
  readonly #entries: Entry[] = [];
  #leaving: Entry[] = [];
  /** One that is pushed by another's `open` waits for that to return, so that its UI lies on top. */
  readonly #opening: Entry[] = [];
  /** While some screen pauses the game: whether it was paused before. */
  #wasPaused: boolean | undefined;
  /** What opens before the first frame has no transition, so that the first picture is whole. */
  #started = false;

  constructor(frame: Frame, ui: Ui) {
    this.#frame = frame;
    this.#ui = ui;
  }

  get top(): OpenScreen | undefined {
    return this.#entries.at(-1);
  }

  get names(): string[] {
    return this.#entries.map(({ name }) => name);
  }

  get moving(): boolean {
    return [...this.#entries, ...this.#leaving].some(({ moving }) => moving);
  }

  push(screen: Screen): OpenScreen {
    return this.#open(screen, undefined);
  }

  pop(): void {
    this.endFrom(this.#entries.at(-1));
  }

  replace(screen: Screen): OpenScreen {
    return this.#open(screen, this.#entries.at(-1));
  }

  reset(screen: Screen): OpenScreen {
    return this.#open(screen, this.#entries[0]);
  }

  endFrom(lowest: Entry | undefined): void {
    try {
      this.#remove(lowest);
    } finally {
      this.#arrange();
    }
  }

  beforeUpdate(): void {
    const { dt } = this.#frame;
    this.#started = true;
    for (const entry of this.#entries) if (entry.moving) entry.advance(dt);
    if (this.#leaving.length === 0) return;
    for (const entry of this.#leaving) entry.advance(dt);
    this.#leaving = this.#leaving.filter(({ moving }) => moving);
  }

  dispose(): void {
    this.endFrom(this.#entries[0]);
  }

  #open(screen: Screen, replaced: Entry | undefined): Entry {
    if (DEVELOPMENT) this.#check(screen, replaced);
    const choice = screen.transition ?? this.transition;
    const transition: Transition = typeof choice === 'string' ? TRANSITIONS[choice] : choice;
    const entry = new Entry(screen, this, this.#frame, this.#ui, transition, !this.#started);
    try {
      this.#remove(replaced);
      this.#entries.push(entry);
    } finally {
      this.#arrange();
    }
    if (this.#opening.push(entry) === 1) this.#openAll();
    return entry;
  }

  #openAll(): void {
    for (const entry of this.#opening) {
      if (entry.signal.aborted) continue;
      try {
        const node = entry.screen.open(entry);
        const { modal = true, layer } = entry.screen;
        if (node) entry.show(node, { modal, ...(modal && { onBack: () => entry.onBack() }), ...layer });
      } catch (error) {
        const failed = this.#opening.splice(0);
        for (const unopened of failed.slice(failed.indexOf(entry))) this.endFrom(unopened);
        throw error;
      }
    }
    this.#opening.length = 0;
  }

  /** The top one ends first. Each has left the stack by then, so an ending may open another screen. */
  #remove(lowest: Entry | undefined): void {
    const index = lowest ? this.#entries.indexOf(lowest) : -1;
    if (index < 0) return;
    // The screen that was being played is going, so its sounds have nothing to come back to.
    if (!this.#entries.slice(0, index + 1).some(pauses)) audioOf(this.#frame)?.dropPaused();
    this.#endAll(this.#entries.splice(index));
  }

  #endAll(entries: Entry[]): void {
    const entry = entries.pop();
    if (!entry) return;
    this.#leaving.push(entry);
    try {
      entry.end();
    } finally {
      this.#endAll(entries);
    }
  }

  #arrange(): void {
    let [visible, paused] = [true, false];
    this.#ui.scope = this.top?.signal;
    for (const entry of this.#entries.toReversed()) {
      entry.place(visible, visible && !paused);
      visible &&= entry.screen.overlay ?? false;
      paused ||= pauses(entry);
    }
    if (paused) {
      this.#wasPaused ??= this.#frame.paused;
      this.#frame.paused = true;
    } else if (this.#wasPaused !== undefined) {
      this.#frame.paused = this.#wasPaused;
      this.#wasPaused = undefined;
    }
  }

  #check(screen: Screen, replaced: Entry | undefined): void {
    if (typeof screen?.open !== 'function')
      fail(
        'screen-invalid',
        'That is no screen.',
        'Give { name, open(screen) { … } }, or call what makes one.',
      );
    if (!replaced && this.#entries.length === MAX_DEPTH)
      fail(
        'screens-too-deep',
        `"${screen.name}" would lie on ${MAX_DEPTH} screens.`,
        'Push it once, or replace.',
      );
    const choice = screen.transition ?? this.transition;
    if (typeof choice === 'string' && !Object.hasOwn(TRANSITIONS, choice))
      fail(
        'screen-invalid',
        `There is no transition "${choice}".`,
        suggest(choice, Object.keys(TRANSITIONS)),
      );
  }
}
