/** Times are the clock's milliseconds. */
export type ProfileEvent =
  | { kind: 'span'; name: string; time: number; duration: number; self: number }
  | { kind: 'counter'; name: string; time: number; value: number }
  | { kind: 'mark'; name: string; time: number };
