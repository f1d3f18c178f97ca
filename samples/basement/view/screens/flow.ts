/** Where a screen can send the player. No screen imports another that leads back to it. */
export interface Flow {
  title(): void;
  /** Goes on with the game as it is. */
  play(): void;
  /** Starts a new one. */
  begin(): void;
  /** Goes on with one that has just been loaded. */
  loaded(): void;
  saves(canSave: boolean): void;
}
