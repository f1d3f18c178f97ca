/** Where a screen can send the player. */
export interface Flow {
  title(): void;
  play(level: number): void;
}
