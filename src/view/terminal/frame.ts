import type { ActionSpec } from '../../sim/input/index.ts';
import type { Region } from '../cells/index.ts';
import type { GameFrame } from '../features/index.ts';

/** The player's own files. A path is as they would type it: from the current folder, or from `~`. */
export interface TerminalFiles {
  /** Rejects with `file-missing`, or with `file-too-large` past `maxBytes`, which is 256 MiB by default. */
  readFile(path: string, options?: { readonly maxBytes?: number }): Promise<Uint8Array>;
  /** Writes all of it or nothing. Without `overwrite`, a file that is there rejects with `file-exists`. */
  writeFile(
    path: string,
    data: string | Uint8Array,
    options?: { readonly overwrite?: boolean },
  ): Promise<void>;
}

/** What a terminal view is handed. It is the same object for the view's whole life. */
export interface TerminalFrame<Spec extends ActionSpec = ActionSpec> extends GameFrame<Spec>, TerminalFiles {
  /** The whole window. The mouse's `x` and `y` count its cells, from 0 at the top left. */
  readonly screen: Region;
  /** The game came from `--load` or `--replay`, so a view skips its title. */
  readonly resumed: boolean;
  /** False while the terminal says that another window has the keyboard. */
  readonly focused: boolean;
  /** Rings the terminal's bell. */
  bell(): void;
  /** Ends the program after this frame, once any autosave is written. */
  quit(): void;
}
