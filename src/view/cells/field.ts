import { boundaries } from './glyphs.ts';
import type { Region } from './region.ts';
import type { Style } from './style.ts';
import { plain, type Text, widthOf } from './text.ts';

/** How a {@link TextField} looks and behaves this frame. */
export interface FieldOptions extends Style {
  /** Whether it takes keys and shows the cursor. True by default. */
  focused?: boolean;
  /** Shown while it is empty. */
  placeholder?: Text;
  /** The most characters that can be typed or pasted in. 1,024 by default. */
  maxLength?: number;
}

/** One line that the player can edit. Keep it between frames. */
export class TextField {
  #characters: string[] = [];
  /** How many characters are before the cursor. */
  #caret = 0;
  /** How many columns are hidden at the left. */
  #scroll = 0;

  constructor(value = '') {
    this.value = value;
  }

  /** Setting it puts the cursor at the end. */
  get value(): string {
    return this.#characters.join('');
  }

  set value(text: string) {
    this.#characters = charactersOf(plain(text));
    this.#caret = this.#characters.length;
  }

  /** Draws it on the region's first row, and returns whether Enter was pressed. */
  draw(region: Region, options: FieldOptions = {}): boolean {
    const { focused = true, maxLength = 1024 } = options;
    const line = region.region(0, 0, region.width, Math.min(1, region.height)).clear(options);
    if (focused) {
      this.#insert(line.typed(), maxLength);
      this.#edit(line);
    }
    const click = line.clicked();
    if (click) this.#caret = this.#caretAt(click.x + this.#scroll);

    const column = widthOf(this.#characters.slice(0, this.#caret));
    const overflow = Math.max(0, widthOf(this.#characters) + 1 - line.width);
    this.#scroll = Math.min(Math.max(this.#scroll, column + 1 - line.width), column, overflow);
    if (this.#characters.length === 0) line.write(0, 0, options.placeholder, { dim: true });
    else line.write(-this.#scroll, 0, this.#characters, { ellipsis: false });
    if (focused) line.showCursor(column - this.#scroll, 0);
    return focused && line.pressed('Enter');
  }

  #insert(text: string, maxLength: number): void {
    if (text === '') return;
    const after = this.#characters.slice(this.#caret);
    // An accent or a part of an emoji arrives by itself, and joins what is before it.
    const joined = (this.#characters.slice(0, this.#caret).join('') + text).replace(/[\r\n]+$/, '');
    const room = Math.max(this.#caret, maxLength - after.length);
    const before = charactersOf(joined, room).filter((character) => plain(character) !== '');
    this.#characters = [...before.map(keepJoiners), ...after];
    this.#caret = before.length;
  }

  #edit(line: Region): void {
    const caret = this.#caret;
    const { length } = this.#characters;
    if (line.pressed('ArrowLeft')) this.#caret = Math.max(0, caret - 1);
    else if (line.pressed('ArrowRight')) this.#caret = Math.min(length, caret + 1);
    else if (line.pressed('Ctrl+ArrowLeft', 'Alt+b')) this.#caret = this.#wordEdge(-1);
    else if (line.pressed('Ctrl+ArrowRight', 'Alt+f')) this.#caret = this.#wordEdge(1);
    else if (line.pressed('Home', 'Ctrl+a')) this.#caret = 0;
    else if (line.pressed('End', 'Ctrl+e')) this.#caret = length;
    else if (line.pressed('Backspace')) this.#remove(Math.max(0, caret - 1), caret);
    else if (line.pressed('Delete')) this.#remove(caret, caret + 1);
    else if (line.pressed('Ctrl+w', 'Alt+Backspace')) this.#remove(this.#wordEdge(-1), caret);
    else if (line.pressed('Ctrl+u')) this.#remove(0, caret);
    else if (line.pressed('Ctrl+k')) this.#remove(caret, length);
  }

  #remove(from: number, to: number): void {
    this.#characters.splice(from, to - from);
    this.#caret = from;
  }

  #wordEdge(step: 1 | -1): number {
    const ahead = (caret: number): string | undefined => this.#characters[step === 1 ? caret : caret - 1];
    let caret = this.#caret;
    while (ahead(caret) === ' ') caret += step;
    while ((ahead(caret) ?? ' ') !== ' ') caret += step;
    return caret;
  }

  #caretAt(column: number): number {
    const index = this.#characters.findIndex((character) => (column -= widthOf(character)) < 0);
    return index < 0 ? this.#characters.length : index;
  }
}

function charactersOf(text: string, most = Infinity): string[] {
  const offsets = boundaries(text, most);
  return offsets.slice(1).map((end, index) => text.slice(offsets[index], end));
}

/** Makes a character harmless, unless it is the start of a flag or a joined emoji whose rest is yet to be typed. */
function keepJoiners(character: string): string {
  return /^\p{Regional_Indicator}$|^\p{Emoji}.*\u200d$/u.test(character) ? character : plain(character);
}
