export interface PredictionStats {
  /** Times that the server had something that this client owns otherwise than predicted. */
  corrections: number;
  /** The same, for the bodies that it had touched. */
  bodyCorrections: number;
  /** What differed last, such as `Transform3.x`. */
  lastMismatch: string;
  /** How far the last correction, and the largest, moved something that it owns, in units. */
  lastError: number;
  largestError: number;
  replayedTicks: number;
  /** Times that it began again from the server's state, not counting the first. */
  resyncs: number;
  /** Entities that it simulates now. */
  predicted: number;
  /** How far others are shown behind the newest sample. */
  bufferTicks: number;
  /** Ticks for which no sample had come, so that others were extrapolated. */
  underruns: number;
}

export function createStats(): PredictionStats {
  return {
    corrections: 0,
    bodyCorrections: 0,
    lastMismatch: '',
    lastError: 0,
    largestError: 0,
    replayedTicks: 0,
    resyncs: 0,
    predicted: 0,
    bufferTicks: 0,
    underruns: 0,
  };
}
