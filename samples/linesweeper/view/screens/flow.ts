/** Where a screen can send the player. No screen imports another that leads back to it. */
export interface Flow {
  title(): void;
  play(): void;
  resume(): void;
  watch(): void;
}
