/** In CSS pixels from each edge of the canvas. */
export interface Insets {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

export const NO_INSETS: Insets = { top: 0, right: 0, bottom: 0, left: 0 };

/** A file that the player chose. */
export interface OpenedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Which files the player may choose. */
export interface OpenFileOptions {
  /** Extensions such as `.save`, or media types such as `image/*`. */
  readonly accept?: readonly string[];
  /** A larger file is not read, and `file-too-large` is thrown. Default 256 MiB. */
  readonly maxBytes?: number;
}

/** What lies around the game. A request that the player or the browser turns down gives false or undefined. */
export interface HostSystem {
  /** This and the next two are the system's settings, as they are now. */
  readonly dark: boolean;
  readonly reducedMotion: boolean;
  readonly moreContrast: boolean;
  /** The main way of pointing is a finger. */
  readonly touchFirst: boolean;
  /** What notches and system bars cover. The same object until it changes. */
  readonly safeArea: Insets;
  /** The page shows, and the keyboard's focus is in the game. */
  readonly focused: boolean;
  readonly fullscreen: boolean;
  /** False where the browser has no fullscreen, as on an iPhone. */
  readonly canFullscreen: boolean;
  /** For the game's element. Browsers want a recent click, tap or key. */
  setFullscreen(on: boolean): Promise<boolean>;
  /** Puts text on the clipboard, which needs a secure page. */
  copy(text: string): Promise<boolean>;
  paste(): Promise<string | undefined>;
  /** Lets the player choose a file. One over `maxBytes`, by default 256 MiB, is an error. */
  openFile(options?: OpenFileOptions): Promise<OpenedFile | undefined>;
  /** True once the browser has been handed it. */
  saveFile(name: string, data: string | Uint8Array): Promise<boolean>;
  /** What the key at a position types in the player's layout, where that is known. */
  keyCharacter(code: string): string | undefined;
  /** Hears the focus go, even where no frame follows, as in a hidden tab. Returns the function that stops it. */
  onBlur(listener: () => void): () => void;
}
