import { fail } from '../../core/errors/index.ts';
import { boundaries } from './glyphs.ts';

/** A cell's column and row, from 0 at the top left. */
export interface CellPoint {
  readonly x: number;
  readonly y: number;
}

/** A button of the mouse. */
export type MouseButton = 'left' | 'middle' | 'right';

/** A key that went down or repeated. `key` is as in the DOM: 'a', 'A', ' ', 'Enter' or 'ArrowUp'. */
export interface KeyStroke {
  readonly key: string;
  readonly ctrl?: boolean;
  readonly alt?: boolean;
  readonly shift?: boolean;
}

export type InputEvent =
  /** `text` is what it types, and a paste has no name. */
  | { kind: 'key'; name: string; text: string }
  | { kind: 'press' | 'release'; x: number; y: number; button: MouseButton }
  | { kind: 'wheel'; x: number; y: number; rows: number };

/** Far more than anyone types ahead. It bounds what a stream of noise can hold up. */
const MOST_QUEUED = 1024;

const NAMED_KEYS = [
  ...'Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown'.split(' '),
  ...['Up', 'Down', 'Left', 'Right'].map((way) => `Arrow${way}`),
  ...Array.from({ length: 24 }, (_, index) => `F${index + 1}`),
];
const MODIFIERS = /^(?:Ctrl\+)?(?:Alt\+)?(?:Shift\+(?=..))?/;
const checkedNames = new Set<string>();

/**
 * Keys and clicks on their way to a grid's regions. A frame gets one of them, and the first region to ask takes it,
 * so what is typed ahead reaches the screen that the keys before it opened.
 */
export class CellInput {
  /** Where the mouse last was, if it has been seen. */
  pointer: CellPoint | undefined;
  /** Where the left button went down, while it is held. */
  grip: CellPoint | undefined;
  /** Whether a text field had the keys in the frame last drawn. */
  typing = false;
  /** This frame's event, until something takes it. */
  event: InputEvent | undefined;
  readonly #queue: InputEvent[] = [];
  #offered = false;
  /** Where the left button came up, for the one frame in which its drag ends. */
  #letGo: CellPoint | undefined;

  /** Whether events are waiting for later frames. */
  get pending(): boolean {
    return this.#queue.length > 0;
  }

  /** How far the grip has been dragged. The mouse may have gone on since a release that is still waiting. */
  get draggedTo(): CellPoint | undefined {
    return (
      this.#letGo ??
      this.#queue.find((event): event is InputEvent & CellPoint => event.kind === 'release') ??
      this.pointer
    );
  }

  key({ key, ctrl, alt, shift }: KeyStroke): void {
    const isCharacter = key !== ' ' && boundaries(key).length === 2;
    const modifiers = `${ctrl ? 'Ctrl+' : ''}${alt ? 'Alt+' : ''}${shift && !isCharacter ? 'Shift+' : ''}`;
    const types = (isCharacter || key === ' ') && !ctrl && !alt;
    this.#add({ kind: 'key', name: modifiers + (key === ' ' ? 'Space' : key), text: types ? key : '' });
  }

  paste(text: string): void {
    this.#add({ kind: 'key', name: '', text });
  }

  move(x: number, y: number): void {
    this.pointer = { x, y };
  }

  press(x: number, y: number, button: MouseButton = 'left'): void {
    this.move(x, y);
    this.#add({ kind: 'press', x, y, button });
  }

  release(x: number, y: number, button: MouseButton = 'left'): void {
    this.move(x, y);
    if (button === 'left') this.#add({ kind: 'release', x, y, button });
  }

  /** `rows` is positive towards the end of a list. */
  wheel(x: number, y: number, rows: number): void {
    this.move(x, y);
    const last = this.#queue.at(-1);
    if (last?.kind === 'wheel' && last.x === x && last.y === y) last.rows += rows;
    else this.#add({ kind: 'wheel', x, y, rows });
  }

  /** Moves on to the next event, unless `again` asks for one that nothing took to be offered once more. */
  advance(again: boolean): void {
    this.typing = false;
    if (again && this.event) return;
    // What was taken may have opened or closed a modal region, which takes a frame to be known.
    const wasTaken = this.#offered && !this.event;
    const event = (this.event = wasTaken ? undefined : this.#queue.shift());
    this.#offered = event !== undefined;
    if (this.#letGo) this.grip = this.#letGo = undefined;
    if (event?.kind === 'release') this.#letGo = event;
    else if (event?.kind === 'press' && event.button === 'left') this.grip = event;
  }

  #add(event: InputEvent): void {
    if (this.#queue.length < MOST_QUEUED) this.#queue.push(event);
  }
}

/** Refuses a name that no key could ever match. */
export function checkKeyName(name: string): void {
  if (checkedNames.has(name)) return;
  const key = name.replace(MODIFIERS, '');
  if (!NAMED_KEYS.includes(key) && (key === ' ' || boundaries(key).length !== 2)) {
    fail(
      'key-unknown',
      `${JSON.stringify(name)} is not a key.`,
      "Give a character such as 'q' or 'Q', or a name such as 'Space', 'ArrowUp', 'Shift+Tab' or 'Ctrl+s'.",
    );
  }
  checkedNames.add(name);
}
