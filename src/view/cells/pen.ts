import { colorCode } from './palette.ts';
import { BOLD, COLOR, DIM, INVERSE, ITALIC, STRIKE, UNDERLINE } from './style.ts';

export const CSI = '\u001b[';

/** The attributes that show on a space. */
export const MARKS_SPACE = UNDERLINE | INVERSE | STRIKE;

const UNKNOWN = -1;

/** Each attribute, with the SGR parameters that turn it on and off. */
const SWITCHES = [
  [BOLD, 1, 22],
  [DIM, 2, 22],
  [ITALIC, 3, 23],
  [UNDERLINE, 4, 24],
  [INVERSE, 7, 27],
  [STRIKE, 9, 29],
] as const;

/** Follows the terminal's cursor and style, and gives the shortest sequences that change them. */
export class Pen {
  x = UNKNOWN;
  y = UNKNOWN;
  ink = 0;
  paper = 0;

  /** Blanks the screen, whatever state it was in. */
  clear(): string {
    this.x = this.y = UNKNOWN;
    this.ink = this.paper = 0;
    return `${CSI}m${CSI}2J`;
  }

  /** For after something that terminals differ on, such as writing in the last column. */
  loseColumn(): void {
    this.x = UNKNOWN;
  }

  /** The sequence that would take the cursor to a cell. */
  pathTo(x: number, y: number): string {
    const down = y - this.y;
    const across = x - this.x;
    if (down === 0) {
      if (across === 0) return '';
      if (x === 0) return '\r';
      const absolute = `${CSI}${x + 1}G`;
      return this.x === UNKNOWN ? absolute : shorter(sideways(across), absolute);
    }
    const absolute = `${CSI}${y > 0 ? y + 1 : ''}${x > 0 ? `;${x + 1}` : ''}H`;
    if (this.y === UNKNOWN) return absolute;
    // A line feed alone may or may not return the carriage, by the terminal driver's settings.
    if (x === 0 && down === 1) return '\r\n';
    if (this.x === UNKNOWN || across > 0 || across < -3) return absolute;
    return shorter(absolute, counted(Math.abs(down), down > 0 ? 'B' : 'A') + sideways(across));
  }

  moveTo(x: number, y: number): string {
    const path = this.pathTo(x, y);
    this.x = x;
    this.y = y;
    return path;
  }

  restyle(ink: number, paper: number): string {
    if (ink === this.ink && paper === this.paper) return '';
    let codes = changes(this.ink, this.paper, ink, paper).slice(1);
    // A reset is an empty first parameter, and can only be shorter where something is being turned off.
    const isTurningOff = this.ink & ~ink & ~COLOR || (ink & COLOR) === 0 || paper === 0;
    if (isTurningOff) codes = shorter(codes, changes(0, 0, ink, paper));
    this.ink = ink;
    this.paper = paper;
    return `${CSI}${codes}m`;
  }
}

/** A sequence whose count is 1 unless it is given. */
export function counted(count: number, final: string): string {
  return `${CSI}${count === 1 ? '' : count}${final}`;
}

/** Each parameter has a semicolon before it. */
function changes(fromInk: number, fromPaper: number, ink: number, paper: number): string {
  let codes = '';
  if ((fromInk ^ ink) & ~COLOR) {
    for (const [bit, , off] of SWITCHES) {
      if (!(fromInk & bit & ~ink)) continue;
      codes += `;${off}`;
      // One parameter ends both bold and dim.
      if (bit & (BOLD | DIM)) fromInk &= ~(BOLD | DIM);
    }
    for (const [bit, on] of SWITCHES) if (ink & bit & ~fromInk) codes += `;${on}`;
  }
  if ((fromInk ^ ink) & COLOR) codes += `;${colorCode(ink & COLOR, 30)}`;
  if (fromPaper !== paper) codes += `;${colorCode(paper, 40)}`;
  return codes;
}

function sideways(across: number): string {
  if (across > 0) return counted(across, 'C');
  return across >= -3 ? '\b'.repeat(-across) : counted(-across, 'D');
}

function shorter(first: string, second: string): string {
  return second.length < first.length ? second : first;
}
